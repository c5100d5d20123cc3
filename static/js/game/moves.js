// Picking the move that a gesture means, from the cell's state and the counters.

import { notify } from "../notice.js";
import { isLive, isOpen, isOpenable, position } from "./board.js";
import { outbox } from "./games.js";
import { draw, flagsLeft, isBeingRevealed } from "./pending.js";

const FLAGS = ["flag", "negative-flag"];

export function move(action, cell) {
  const [x, y] = position(cell);
  return { action, x, y };
}

export function revealOrChord(cell) {
  if (isOpenable(cell)) return move("reveal", cell);
  return chord(cell);
}

export function chord(cell) {
  return isOpen(cell) || isBeingRevealed(cell) ? move("chord", cell) : null;
}

/** The next mark in the cycle, leaving out a flag that is used up. */
export function mark(cell) {
  if (!isLive() || isOpen(cell) || isBeingRevealed(cell)) return null;
  const { state } = cell.dataset;
  if (state === "question") return move("unmark", cell);
  const flag = FLAGS.slice(FLAGS.indexOf(state) + 1).find((each) => flagsLeft(each) > 0);
  if (flag) return move(flag, cell);
  if (state !== "covered") return move("unmark", cell);
  notify("No flags left");
  return null;
}

export function play(chosen) {
  if (!chosen || !isLive()) return;
  outbox.add(chosen);
  draw();
}
