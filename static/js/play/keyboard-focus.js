// The board's one tab stop. It begins on the marked start. The place to play is brought into view.

import { byId, cellOf, on, stage } from "./board.js";
import { showInFrame } from "./board-size.js";

let cursorId = null;
let hadFocus = false;

export const cursor = () => byId(cursorId) ?? byId("c-0-0");

function placeOn(cell) {
  if (cursor() !== cell) cursor().tabIndex = -1;
  cursorId = cell.id;
  if (cell.tabIndex !== 0) cell.tabIndex = 0;
}

export function focusOn(cell) {
  placeOn(cell);
  cell.focus({ preventScroll: true });
  cell.scrollIntoView({ block: "nearest", inline: "nearest" });
}

function showStart() {
  showInFrame([...stage.querySelectorAll("[data-phase=ready] #board [data-start]")]);
}

const COVERED_BY_NUMBER = `[data-phase=playing] #board :is(
  [data-number] + [data-state=covered], [data-state=covered]:has(+ [data-number]))`;
let isNew = false;

// It reports once a new board is laid out, and again when a phone is turned.
const resizes = new ResizeObserver(() => {
  if (isNew) showInFrame([...stage.querySelectorAll(COVERED_BY_NUMBER)].slice(0, 100));
  isNew = false;
  showStart();
});
on("refused", showStart);

stage.addEventListener("focusin", ({ target }) => {
  const cell = cellOf(target);
  if (cell) placeOn(cell);
});

stage.addEventListener("htmx:before:swap", ({ detail: { tasks } }) => {
  const goes = (element) => tasks.some(({ target }) => target.contains(element));
  hadFocus = goes(byId("board")) && goes(document.activeElement);
});

on("game", () => {
  // Any cell can take the focus from a mouse or a screen reader. No answer need carry this.
  for (const cell of stage.querySelectorAll("[role=gridcell]:not([tabindex])")) cell.tabIndex = -1;
  placeOn(stage.querySelector("#board [data-start]") ?? cursor());
  if (hadFocus) cursor().focus({ preventScroll: true });
  hadFocus = false;
  isNew = true;
  resizes.disconnect();
  for (const part of stage.querySelectorAll(".board-frame, #board")) resizes.observe(part);
});
