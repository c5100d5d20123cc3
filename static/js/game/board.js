// Reading the board that the server drew, and hearing when it changes.

export const byId = (id) => document.getElementById(id);
export const stage = byId("stage");
export const game = () => byId("game");
export const status = () => byId("status").dataset;
export const isLive = () =>
  ["ready", "playing"].includes(game().dataset.phase) && !game().hasAttribute("aria-busy");

export const cellAt = (x, y) => byId(`c-${x}-${y}`);
export const cellOf = (target) => target?.closest?.("#board [data-state]") ?? null;
export const allCells = () => byId("board").querySelectorAll("[data-state]");
export const position = (cell) => cell.id.split("-").slice(1).map(Number);

export const isOpen = (cell) => cell.dataset.state === "open";
export const isOpenable = (cell) => ["covered", "question"].includes(cell.dataset.state);

/** The cells that this one's number counts. The server says which steps lead to them. */
export function neighbours(cell) {
  const [x, y] = position(cell);
  return JSON.parse(game().dataset.steps)
    .map(([dx, dy]) => cellAt(x + dx, y + dy))
    .filter(Boolean);
}

/** Show a closed cell with another mark, or none. */
export function setState(cell, state) {
  const [x, y] = position(cell);
  const words = state === "question" ? "question mark" : state.replace("-", " ");
  const start = "start" in cell.dataset ? ", start here" : "";
  cell.dataset.state = state;
  cell.setAttribute("aria-label", `${words}, row ${y + 1}, column ${x + 1}${start}`);
}

/** Give `attribute` to these cells and to no others. Returns a function that sets them. */
export function exclusive(attribute) {
  let marked = [];
  return (cells) => {
    for (const cell of marked) if (!cells.includes(cell)) cell.removeAttribute(attribute);
    for (const cell of cells) cell.toggleAttribute(attribute, true);
    marked = cells;
  };
}

/**
 * Events: "game" when another game is shown, "left" when the face leaves one, "answer" and "shown"
 * before and after an answer is swapped in, and "update" after any change to the board.
 */
const events = new EventTarget();
export const on = (name, listener) => events.addEventListener(name, listener);
export const emit = (name, detail) => events.dispatchEvent(new CustomEvent(name, { detail }));

/** On a board that lies on its side, across and down are swapped. */
export function onScreen([x, y]) {
  return getComputedStyle(byId("board")).flexDirection === "row" ? [y, x] : [x, y];
}
