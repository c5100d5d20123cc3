// Moves the cursor, which is the one cell that Tab stops at, as in an ARIA grid. It also scrolls a
// large board to where the player should play.

import { byId, cellAt, closestCell, game, gameArea, on, position, toScreenAxes } from "./board.js";
import { scrollFrameTo } from "./board-size.js";

const FAR = 1000;
const STEPS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  PageUp: [0, -5],
  PageDown: [0, 5],
  Home: [-FAR, 0],
  End: [FAR, 0],
};
const STEPS_WITH_CTRL = { Home: [-FAR, -FAR], End: [FAR, FAR] };

let cursorId = null;
let hadFocus = false;

export const cursorCell = () => byId(cursorId) ?? byId("c-0-0");

function moveCursor(cell) {
  if (cursorCell() !== cell) cursorCell().tabIndex = -1;
  cursorId = cell.id;
  if (cell.tabIndex !== 0) cell.tabIndex = 0;
}

export function focusCell(cell) {
  moveCursor(cell);
  cell.focus({ preventScroll: true });
  cell.scrollIntoView({ block: "nearest", inline: "nearest" });
}

function step(cell, onTheScreen) {
  const [[x, y], [dx, dy]] = [position(cell), toScreenAxes(onTheScreen)];
  const within = (value, size) => Math.max(0, Math.min(size - 1, value));
  focusCell(cellAt(within(x + dx, game().dataset.width), within(y + dy, game().dataset.height)));
}

gameArea.addEventListener("keydown", (event) => {
  const cell = closestCell(event.target);
  const steps = (event.ctrlKey || event.metaKey ? STEPS_WITH_CTRL : STEPS)[event.key];
  if (!cell || !steps || event.altKey) return;
  event.preventDefault();
  step(cell, steps);
});

function showStart() {
  scrollFrameTo([...gameArea.querySelectorAll("[data-phase=ready] #board [data-start]")]);
}

const COVERED_BY_NUMBER = `[data-phase=playing] #board :is(
  [data-number] + [data-state=covered], [data-state=covered]:has(+ [data-number]))`;
let isNew = false;

// This runs when a new board has been laid out, and again when a phone is turned.
const resizes = new ResizeObserver(() => {
  if (isNew) scrollFrameTo([...gameArea.querySelectorAll(COVERED_BY_NUMBER)].slice(0, 100));
  isNew = false;
  showStart();
});
on("refused", showStart);

gameArea.addEventListener("focusin", ({ target }) => {
  const cell = closestCell(target);
  if (cell) moveCursor(cell);
});

gameArea.addEventListener("htmx:before:swap", ({ detail: { tasks } }) => {
  const goes = (element) => tasks.some(({ target }) => target.contains(element));
  hadFocus = goes(byId("board")) && goes(document.activeElement);
});

on("game", () => {
  // Make every cell focusable here, so that responses needn't carry a tabindex.
  for (const cell of gameArea.querySelectorAll("[role=gridcell]:not([tabindex])"))
    cell.tabIndex = -1;
  moveCursor(gameArea.querySelector("#board [data-start]") ?? cursorCell());
  if (hadFocus) cursorCell().focus({ preventScroll: true });
  hadFocus = false;
  isNew = true;
  resizes.disconnect();
  for (const part of gameArea.querySelectorAll(".board-frame, #board")) resizes.observe(part);
});
