// Turns a click, tap or key on a cell into a move, or null if it does nothing there.

import { messages } from "../shared/messages.js";
import { showNotice } from "../shared/notice.js";
import { preference } from "../shared/settings-dialog.js";
import { game, isOpen, isOpenable, isPlayable, position } from "./board.js";
import { isFlagMode } from "./flag-mode.js";
import { currentOutbox, drawPendingMoves, flagsLeft, isBeingRevealed } from "./pending-moves.js";

const FLAGS = ["flag", "negative-flag"];

export function createMove(action, cell) {
  const [x, y] = position(cell);
  return { action, x, y };
}

export function revealOrChordMove(cell) {
  if (isOpenable(cell)) return createMove("reveal", cell);
  return chordMove(cell);
}

export function clickMove(cell) {
  if (isOpen(cell)) return preference("clickChords") ? chordMove(cell) : null;
  return isFlagMode() ? markMove(cell) : revealOrChordMove(cell);
}

export function longPressMove(cell) {
  if (isOpen(cell)) {
    // In the knight variant, holding a number only highlights the cells that it counts.
    const isLooking = "farNeighbours" in game().dataset && preference("clickChords");
    return isLooking ? null : chordMove(cell);
  }
  if (!isFlagMode()) return markMove(cell);
  return isOpenable(cell) ? createMove("reveal", cell) : null;
}

export function chordMove(cell) {
  return isOpen(cell) || isBeingRevealed(cell) ? createMove("chord", cell) : null;
}

/** Return the move to the cell's next mark: flag, negative flag, question mark or none. */
export function markMove(cell) {
  if (!isPlayable() || isOpen(cell) || isBeingRevealed(cell)) return null;
  const { state } = cell.dataset;
  if (state === "question") return createMove("unmark", cell);
  const flag = FLAGS.slice(FLAGS.indexOf(state) + 1).find((each) => flagsLeft(each) > 0);
  if (flag) return createMove(flag, cell);
  if (preference("questionMarks")) return createMove("question", cell);
  if (state !== "covered") return createMove("unmark", cell);
  showNotice(messages.noFlagsLeft);
  return null;
}

export function playMove(chosen) {
  if (!chosen || !isPlayable()) return;
  currentOutbox().add(chosen);
  drawPendingMoves();
}
