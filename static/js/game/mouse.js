// The mouse, as in the classic game. Pointer events won't do: they hide a second button's press.

import { cellOf, isOpen, on } from "./board.js";
import { pressBegan, pressEnded } from "./clicks.js";
import { chord, click, isFlagMode, mark, move, play } from "./moves.js";
import { hold } from "./pending.js";

const [LEFT, MIDDLE, RIGHT] = [0, 1, 2];
const down = new Set();

/** What the next release does: `click`, `chord`, or nothing. */
let onRelease = null;
let pointedAt = null;

export const cellUnderPointer = () => pointedAt && document.getElementById(pointedAt);

function preview() {
  const cell = onRelease && cellUnderPointer();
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

document.documentElement.addEventListener("mouseleave", () => {
  pointedAt = null;
  if (onRelease) preview();
});

addEventListener("blur", letGo);
on("game", letGo);
