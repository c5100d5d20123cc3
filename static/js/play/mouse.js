// The mouse, as in the classic game. Pointer events won't do: they hide a second button's press.

import { byId, closestCell, isOpen, on } from "./board.js";
import { isFlagMode } from "./flag-mode.js";
import { chordMove, clickMove, createMove, markMove, playMove } from "./gesture-to-move.js";
import { previewMove } from "./pending-moves.js";
import { pressBegan, pressEnded } from "./synthetic-clicks.js";

const [LEFT, MIDDLE, RIGHT] = [0, 1, 2];
const down = new Set();

/** What the next release does: `click`, `chord`, or nothing. */
let onRelease = null;
let pointedAt = null;
let point = null;

/** Looked up afresh, since the board can scroll or change under a pointer that lies still. */
export const cellUnderPointer = () => point && closestCell(document.elementFromPoint(...point));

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
  if (event.button === MIDDLE) event.preventDefault(); // It would start scrolling.
  down.add(event.button);
  pointedAt = cell?.id;
  pressBegan(event);

  if (down.has(MIDDLE) || down.size > 1) onRelease = chordMove;
  else if (event.button === LEFT && !event.ctrlKey) onRelease = clickMove;
  else if (cell) playMove(markMove(cell));
  preview();
});

document.addEventListener("mousemove", (event) => {
  const id = closestCell(event.target)?.id;
  if (event.isTrusted && event.buttons === 0) letGo(); // It was released where we couldn't see.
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

// The button stays down, so that its release is known for the end of a press on the last board.
on("game", () => {
  onRelease = null;
});
