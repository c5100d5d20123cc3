// Picking the move that a gesture means, from the cell's state and the counters.

import { phrases } from "../shared/messages.js";
import { notify } from "../shared/notice.js";
import { preference } from "../shared/settings-dialog.js";
import { game, isLive, isOpen, isOpenable, position } from "./board.js";
import { isFlagMode } from "./flag-mode.js";
import { draw, flagsLeft, isBeingRevealed, outbox } from "./pending-moves.js";

const FLAGS = ["flag", "negative-flag"];

export function move(action, cell) {
  const [x, y] = position(cell);
  return { action, x, y };
}

export function revealOrChord(cell) {
  if (isOpenable(cell)) return move("reveal", cell);
  return chord(cell);
}

/** What a click or a tap means. In flag mode a closed cell is marked. */
export function click(cell) {
  if (isOpen(cell)) return preference("clickChords") ? chord(cell) : null;
  return isFlagMode() ? mark(cell) : revealOrChord(cell);
}

export function longPress(cell) {
  if (isOpen(cell)) {
    // Where neighbours lie far apart, holding a number is the way to see which it counts.
    const isLooking = "farNeighbours" in game().dataset && preference("clickChords");
    return isLooking ? null : chord(cell);
  }
  if (!isFlagMode()) return mark(cell);
  return isOpenable(cell) ? move("reveal", cell) : null;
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
  if (preference("questionMarks")) return move("question", cell);
  if (state !== "covered") return move("unmark", cell);
  notify(phrases.noFlagsLeft);
  return null;
}

export function play(chosen) {
  if (!chosen || !isLive()) return;
  outbox().add(chosen);
  draw();
}
