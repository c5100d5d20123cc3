// Reads the board's cells from the page, and passes events between the game's modules.

import { formatMessage, messages } from "../shared/messages.js";

export const byId = (id) => document.getElementById(id);
export const gameArea = byId("game-area");
export const game = () => byId("game");
export const status = () => byId("status").dataset;
export const isPlayable = () =>
  ["ready", "playing"].includes(game().dataset.phase) &&
  !game().matches("[aria-busy], [data-ended], [data-pausing]");

export const cellAt = (x, y) => byId(`c-${x}-${y}`);
export const closestCell = (target) => target?.closest?.("#board [data-state]") ?? null;
export const allCells = () => byId("board").querySelectorAll("[data-state]");
export const position = (cell) => cell.id.split("-").slice(1).map(Number);

export const isOpen = (cell) => cell.dataset.state === "open";
export const isOpenable = (cell) => ["covered", "question"].includes(cell.dataset.state);

/** Return the cells that this cell's number counts, which depends on the variant. */
export function neighbours(cell) {
  const [x, y] = position(cell);
  return JSON.parse(game().dataset.steps)
    .map(([dx, dy]) => cellAt(x + dx, y + dy))
    .filter(Boolean);
}

/** Return a cell's name for screen readers. `words` says what the cell shows. */
export const cellLabel = (words, x, y) =>
  formatMessage(messages.cell, { what: words, row: y + 1, column: x + 1 });

/** Return what a cell shows, in words. The keys come from game/symbols.py. */
export function describeCell(cell) {
  const { state, number } = cell.dataset;
  if (number === undefined)
    return messages.looks["exploded" in cell.dataset ? `${state} exploded` : state];
  const kind = number < 0 ? "minus" : "number";
  return formatMessage(messages.looks[`${state} ${kind}`], { number: Math.abs(number) });
}

/** Set a cell's aria-label from what it shows now, without any hint or odds. */
export function updateCellLabel(cell) {
  const name = cellLabel(describeCell(cell), ...position(cell));
  const isStart = "start" in cell.dataset;
  cell.setAttribute(
    "aria-label",
    isStart ? formatMessage(messages.startCell, { cell: name }) : name,
  );
}

export function setCellState(cell, state) {
  cell.dataset.state = state;
  updateCellLabel(cell);
}

/** Return a function that puts `attribute` on the given cells, and takes it off the rest. */
export function attributeSetter(attribute) {
  let marked = [];
  return (cells) => {
    for (const cell of marked) if (!cells.includes(cell)) cell.removeAttribute(attribute);
    for (const cell of cells) cell.toggleAttribute(attribute, true);
    marked = cells;
  };
}

/**
 * Modules listen with `on` for these events:
 * - "game": another game is now shown.
 * - "left": the player has left a game for a new one.
 * - "answer", "shown": a response is about to be swapped in, or has been.
 * - "refused": the server has refused a request.
 * - "update": anything on the board may have changed.
 */
const events = new EventTarget();
export const on = (name, listener) => events.addEventListener(name, listener);
export const emit = (name, detail) => events.dispatchEvent(new CustomEvent(name, { detail }));

/** Swap x and y if the CSS has turned the board to fit a narrow screen. */
export function toScreenAxes([x, y]) {
  return getComputedStyle(byId("board")).flexDirection === "row" ? [y, x] : [x, y];
}
