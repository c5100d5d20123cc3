// Handles the mouse as the classic game does. It uses mouse events, because pointer events don't
// report a second button's press.

import { byId, closestCell, isOpen, on } from "./board.js";
import { isFlagMode } from "./flag-mode.js";
import { chordMove, clickMove, createMove, markMove, playMove } from "./gesture-to-move.js";
import { previewMove } from "./pending-moves.js";
import { pressBegan, pressEnded } from "./synthetic-clicks.js";

const [LEFT, MIDDLE, RIGHT] = [0, 1, 2];
const down = new Set();

/** This picks the move at the next release: `clickMove`, `chordMove` or null. */
let onRelease = null;
let pointedAt = null;
let point = null;

/** The cell is looked up each time, since the board can scroll under a still pointer. */
export const cellUnderPointer = () => point && closestCell(document.elementFromPoint(...point));

/** A trackpad has no right button, so a click marks whichever of these keys is held. */
const hasModifier = (event) => event.ctrlKey || event.shiftKey || event.metaKey || event.altKey;

function notePoint({ clientX, clientY }) {
  point = [clientX, clientY];
}

function preview() {
  const cell = onRelease && pointedAt && byId(pointedAt);
  if (!cell) previewMove(null);
  else if (onRelease === chordMove) previewMove(createMove("chord", cell));
  else previewMove(isFlagMode() && !isOpen(cell) ? null : clickMove(cell));
}

function letGo() {
  if (down.size === 0) return;
  down.clear();
  onRelease = null;
  pressEnded();
  preview();
}

document.addEventListener("mousedown", (event) => {
  const cell = closestCell(event.target);
  if (event.button > RIGHT || (!cell && down.size === 0)) return;
  if (event.button === MIDDLE) event.preventDefault(); // Prevent autoscroll.
  down.add(event.button);
  pointedAt = cell?.id;
  pressBegan(event);

  if (down.has(MIDDLE) || down.size > 1) onRelease = chordMove;
  else if (event.button === LEFT && !hasModifier(event)) onRelease = clickMove;
  else if (cell) playMove(markMove(cell));
  preview();
});

document.addEventListener("mousemove", (event) => {
  const id = closestCell(event.target)?.id;
  if (event.isTrusted && event.buttons === 0) letGo(); // We missed the release.
  if (id === pointedAt) return;
  pointedAt = id;
  if (onRelease) preview();
});

document.addEventListener("mouseup", (event) => {
  if (!down.delete(event.button)) return;
  const cell = closestCell(event.target);
  if (cell && onRelease) playMove(onRelease(cell));
  onRelease = null;
  if (down.size === 0) pressEnded();
  preview();
});

for (const type of ["mousemove", "mouseover"]) document.addEventListener(type, notePoint);

document.documentElement.addEventListener("mouseleave", () => {
  pointedAt = point = null;
  if (onRelease) preview();
});

addEventListener("blur", letGo);

// A press that began on the previous board must not play on the new one.
on("game", () => {
  onRelease = null;
});
