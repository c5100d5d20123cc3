// In landscape on a phone, the side panel covers part of a wide board. This moves the panel off the
// cells that a proof is about.

const STRIDE = 10;
const WIDTHS = [250, 200, 330, 420];
let moved = null;

/** With no cells, the panel goes back to where the style sheet puts it. */
export function movePanelOffCells(cells, panel) {
  moved?.removeAttribute("style");
  moved?.removeAttribute("data-below");
  moved = null;
  if (!panel || cells.length === 0 || getComputedStyle(panel).position !== "absolute") return;
  moved = panel;
  const board = document.getElementById("board").closest(".board-frame").getBoundingClientRect();
  const taken = cells.map((cell) => cell.getBoundingClientRect());
  for (const width of WIDTHS) {
    Object.assign(panel.style, { inset: "auto", top: 0, left: 0, width: `${width}px` });
    const box = panel.getBoundingClientRect();
    const spot = findFreeSpot(box, board, taken);
    if (spot) {
      panel.style.top = `${spot.top - box.top}px`;
      panel.style.left = `${spot.left - box.left}px`;
      return;
    }
  }
  panel.removeAttribute("style");
  panel.toggleAttribute("data-below", true);
}

/** Return the spot that is farthest from the cells, or null if every spot covers one. */
function findFreeSpot({ width, height }, board, taken) {
  let best = null;
  for (let top = board.top; top + height <= board.bottom; top += STRIDE) {
    for (let left = board.left; left + width <= board.right; left += STRIDE) {
      const gaps = taken.map((cell) =>
        Math.max(
          cell.left - left - width,
          left - cell.right,
          cell.top - top - height,
          top - cell.bottom,
        ),
      );
      const gap = Math.min(...gaps);
      if (gap >= (best?.gap ?? 0)) best = { top, left, gap };
    }
  }
  return best;
}
