// Highlights the cells that a number counts, in variants where they aren't adjacent.

import { attributeSetter, byId, closestCell, game, gameArea, neighbours, on } from "./board.js";

const highlight = attributeSetter("data-counted");
let subjectId = null;

function show() {
  const cell = "farNeighbours" in game().dataset && byId(subjectId);
  highlight(cell?.textContent ? neighbours(cell) : []);
}

function attendTo(target) {
  subjectId = closestCell(target)?.id ?? null;
  show();
}

// These events also fire when a finger lands and lifts.
gameArea.addEventListener("pointerover", ({ target }) => attendTo(target));
gameArea.addEventListener("pointerout", ({ relatedTarget }) => attendTo(relatedTarget));

gameArea.addEventListener("focusin", ({ target }) => {
  if (target.matches(":focus-visible")) attendTo(target);
});
gameArea.addEventListener("focusout", ({ target }) => {
  if (target.id === subjectId && !target.matches(":hover")) attendTo(null);
});

on("update", show);
