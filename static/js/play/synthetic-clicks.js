// Plays `click` and `contextmenu` events that come with no press, as from a screen reader.

import { closestCell, gameArea } from "./board.js";
import { clickMove, markMove, playMove } from "./gesture-to-move.js";

const ECHO_MS = 400;
let press = null;

/** mouse.js and touch.js report their presses, so that the click after one is ignored. */
export function pressBegan(event) {
  press = { isTrusted: event.isTrusted, endedAt: null };
}

export function pressEnded() {
  if (press) press.endedAt ??= performance.now();
}

function isEcho(event) {
  if (!press) return false;
  if (press.endedAt === null) return true;
  return event.isTrusted === press.isTrusted && performance.now() - press.endedAt < ECHO_MS;
}

gameArea.addEventListener("click", (event) => {
  const cell = closestCell(event.target);
  if (cell && !isEcho(event)) playMove(clickMove(cell));
});

// Listen on the document, because a press on the board can be released anywhere.
document.addEventListener("contextmenu", (event) => {
  const cell = closestCell(event.target);
  if (event.target.closest?.(".game-window") || isEcho(event)) event.preventDefault();
  if (cell && !isEcho(event)) playMove(markMove(cell));
});

gameArea.addEventListener("dragstart", (event) => {
  if (event.target.closest?.(".game-window")) event.preventDefault();
});
