// Where neighbours lie far apart, showing which cells a number counts.

import { byId, cellOf, exclusive, game, neighbours, on, stage } from "./board.js";

const highlight = exclusive("data-counted");
let subjectId = null;

function show() {
  const cell = "farNeighbours" in game().dataset && byId(subjectId);
  highlight(cell?.textContent ? neighbours(cell) : []);
}

function attendTo(target) {
  subjectId = cellOf(target)?.id ?? null;
  show();
}

// A finger is over a cell from when it lands until it lifts.
stage.addEventListener("pointerover", ({ target }) => attendTo(target));
stage.addEventListener("pointerout", ({ relatedTarget }) => attendTo(relatedTarget));

stage.addEventListener("focusin", ({ target }) => {
  if (target.matches(":focus-visible")) attendTo(target);
});
stage.addEventListener("focusout", ({ target }) => {
  if (target.id === subjectId && !target.matches(":hover")) attendTo(null);
});

on("update", show);
