// The board's one tab stop.

import { byId, cellOf, on, stage } from "./board.js";

let cursorId = null;
let hadFocus = false;

export const cursor = () => byId(cursorId) ?? byId("c-0-0");

function placeOn(cell) {
  if (cursor() !== cell) cursor().removeAttribute("tabindex");
  cursorId = cell.id;
  if (cell.tabIndex !== 0) cell.tabIndex = 0;
}

export function focusOn(cell) {
  placeOn(cell);
  cell.focus({ preventScroll: true });
  cell.scrollIntoView({ block: "nearest", inline: "nearest" });
}

// The browser then focuses the cell itself, and knows not to draw a ring for a mouse.
stage.addEventListener("mousedown", ({ target }) => {
  const cell = cellOf(target);
  if (cell) placeOn(cell);
});

stage.addEventListener("htmx:before:swap", ({ detail: { ctx } }) => {
  hadFocus = ctx.target === stage && stage.contains(document.activeElement);
});

on("game", () => {
  placeOn(stage.querySelector("#board [data-start]") ?? cursor());
  if (hadFocus) cursor().focus({ preventScroll: true });
  hadFocus = false;
});
