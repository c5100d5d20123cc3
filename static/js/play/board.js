// Reading the board that the server drew, and hearing when it changes.

import { formatMessage, messages } from "../shared/messages.js";

export const byId = (id) => document.getElementById(id);
export const gameArea = byId("stage");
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

/** The cells that this one's number counts. The server says which steps lead to them. */
export function neighbours(cell) {
  const [x, y] = position(cell);
  return JSON.parse(game().dataset.steps)
    .map(([dx, dy]) => cellAt(x + dx, y + dy))
    .filter(Boolean);
}

/** What a screen reader calls the cell at `x`, `y`, which shows `words`. */
export const cellLabel = (words, x, y) =>
  formatMessage(messages.cell, { what: words, row: y + 1, column: x + 1 });

/** What a cell shows, in words. The keys are those of `LOOK_NAMES` in game/symbols.py. */
export function describeCell(cell) {
  const { state, number } = cell.dataset;
  if (number === undefined)
    return messages.looks["exploded" in cell.dataset ? `${state} exploded` : state];
  const kind = number < 0 ? "minus" : "number";
  return formatMessage(messages.looks[`${state} ${kind}`], { number: Math.abs(number) });
}

/** Name a cell by what it shows now, without any hint or odds. */
export function updateCellLabel(cell) {
  const name = cellLabel(describeCell(cell), ...position(cell));
  const isStart = "start" in cell.dataset;
  cell.setAttribute(
    "aria-label",
    isStart ? formatMessage(messages.startCell, { cell: name }) : name,
  );
}

/** Show a closed cell with another mark, or none. */
export function setCellState(cell, state) {
  cell.dataset.state = state;
  updateCellLabel(cell);
}

/** Give `attribute` to these cells and to no others. Returns a function that sets them. */
export function attributeSetter(attribute) {
  let marked = [];
  return (cells) => {
    for (const cell of marked) if (!cells.includes(cell)) cell.removeAttribute(attribute);
    for (const cell of cells) cell.toggleAttribute(attribute, true);
    marked = cells;
  };
}

/**
 * Events: "game" when another game is shown, "left" when the face leaves one, "answer" and "shown"
 * before and after an answer is swapped in, "refused" after a refusal, and "update" after any
 * change to the board.
 */
const events = new EventTarget();
export const on = (name, listener) => events.addEventListener(name, listener);
export const emit = (name, detail) => events.dispatchEvent(new CustomEvent(name, { detail }));

/** On a board that lies on its side, across and down are swapped. */
export function toScreenAxes([x, y]) {
  return getComputedStyle(byId("board")).flexDirection === "row" ? [y, x] : [x, y];
}
