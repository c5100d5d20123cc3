// The mouse, as in the classic game. Pointer events won't do: they hide a second button's press.

import { byId, cellOf, isOpen, on } from "./board.js";
import { isFlagMode } from "./flag-mode.js";
import { chord, click, mark, move, play } from "./gesture-to-move.js";
import { hold } from "./pending-moves.js";
import { pressBegan, pressEnded } from "./synthetic-clicks.js";

const [LEFT, MIDDLE, RIGHT] = [0, 1, 2];
const down = new Set();

/** What the next release does: `click`, `chord`, or nothing. */
let onRelease = null;
let pointedAt = null;
let point = null;

/** Looked up afresh, since the board can scroll or change under a pointer that lies still. */
export const cellUnderPointer = () => point && cellOf(document.elementFromPoint(...point));

function notePoint({ clientX, clientY }) {
  point = [clientX, clientY];
}

function preview() {
  const cell = onRelease && pointedAt && byId(pointedAt);
  if (!cell) hold(null);
  else if (onRelease === chord) hold(move("chord", cell));
  else hold(isFlagMode() && !isOpen(cell) ? null : click(cell));
}

function letGo() {
  if (down.size === 0) return;
  down.clear();
  onRelease = null;
  pressEnded();
  preview();
}

document.addEventListener("mousedown", (event) => {
  const cell = cellOf(event.target);
  if (event.button > RIGHT || (!cell && down.size === 0)) return;
  if (event.button === MIDDLE) event.preventDefault(); // It would start scrolling.
  down.add(event.button);
  pointedAt = cell?.id;
  pressBegan(event);

  if (down.has(MIDDLE) || down.size > 1) onRelease = chord;
  else if (event.button === LEFT && !event.ctrlKey) onRelease = click;
  else if (cell) play(mark(cell));
  preview();
});

document.addEventListener("mousemove", (event) => {
  const id = cellOf(event.target)?.id;
  if (event.isTrusted && event.buttons === 0) letGo(); // It was released where we couldn't see.
  if (id === pointedAt) return;
  pointedAt = id;
  if (onRelease) preview();
});

document.addEventListener("mouseup", (event) => {
  if (!down.delete(event.button)) return;
  const cell = cellOf(event.target);
  if (cell && onRelease) play(onRelease(cell));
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
