// Sizes the board, and scrolls it within its frame.

/** Give the board's size to the CSS. The security policy forbids style attributes. */
export function setBoardSize(game) {
  game.style.setProperty("--columns", game.dataset.width);
  game.style.setProperty("--rows", game.dataset.height);
}

/**
 * Scroll the board's frame, but not the page, to show as many of `cells` as fit. Earlier cells take
 * priority. They are centred, so that their neighbours show too.
 */
export function scrollFrameTo(cells) {
  const frame = cells[0]?.closest(".board-frame");
  if (!frame) return;
  const view = frame.getBoundingClientRect();
  const boxes = cells.map((cell) => cell.getBoundingClientRect());
  const off = (from, to, room) => {
    let [low, high] = [boxes[0][from], boxes[0][to]];
    for (const box of boxes) {
      const wider = [Math.min(low, box[from]), Math.max(high, box[to])];
      if (wider[1] - wider[0] <= room) [low, high] = wider;
    }
    const edge = view[from] + frame.clientTop;
    return low < edge || high > edge + room ? (low + high - room) / 2 - edge : 0;
  };
  frame.scrollBy(off("left", "right", frame.clientWidth), off("top", "bottom", frame.clientHeight));
}
