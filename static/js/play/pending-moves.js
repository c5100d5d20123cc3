// Draws moves before the server has answered: flags, counters and pressed cells.

import { messages } from "../shared/messages.js";
import { delayedNotice } from "../shared/notice.js";
import {
  attributeSetter,
  byId,
  cellAt,
  game,
  isOpenable,
  isPlayable,
  neighbours,
  on,
  setCellState,
  status,
} from "./board.js";

const COUNTERS = { flag: "flags-left", "negative-flag": "negative-flags-left" };
const sayDealing = delayedNotice(messages.dealing);
const press = attributeSetter("data-pressed");

/** This maps a cell's id to its state on the server, while the page shows another. */
const served = new Map();
let held = null;

/** This function returns the outbox. Games and lessons each set theirs with `useOutbox`. */
export let currentOutbox;

export function useOutbox(find) {
  currentOutbox = find;
}

/** Show `move` as if it were made, for as long as a button or a finger is down. */
export function previewMove(move) {
  held = isPlayable() ? move : null;
  drawPendingMoves();
}

export function flagsLeft(mark) {
  return Number(byId(COUNTERS[mark])?.textContent ?? 0);
}

export function isBeingRevealed(cell) {
  return currentOutbox().moves.some(
    ({ action, x, y }) => action === "reveal" && cellAt(x, y) === cell,
  );
}

export function drawPendingMoves() {
  const marks = new Map(served);
  const pressed = [];
  for (const { action, x, y } of held ? [...currentOutbox().moves, held] : currentOutbox().moves) {
    const cell = cellAt(x, y);
    if (action === "reveal") pressed.push(cell);
    else if (action === "chord") pressed.push(cell, ...neighbours(cell));
    else if (isMarkable(cell)) marks.set(cell.id, action === "unmark" ? "covered" : action);
  }
  for (const [id, state] of marks) drawMark(byId(id), state);
  drawCounters();
  press(pressed.filter(isOpenable));
  // The face stays tense until the response, so releasing the button needs no repaint.
  byId("restart").toggleAttribute("data-tense", isPlayable() && pressed.length > 0);
  sayDealing(isDealing());
}

function isDealing() {
  if (status().state !== "ready" || !("noGuess" in game().dataset)) return false;
  return currentOutbox().moves.some(({ action }) => action === "reveal");
}

function isMarkable(cell) {
  return isOpenable(cell) || cell.dataset.state in COUNTERS;
}

function drawMark(cell, state) {
  const before = served.get(cell.id) ?? cell.dataset.state;
  if (cell.dataset.state !== state) setCellState(cell, state);
  cell.toggleAttribute("data-pending", state !== before);
  if (state === before) served.delete(cell.id);
  else served.set(cell.id, before);
}

function drawCounters() {
  for (const [mark, id] of Object.entries(COUNTERS)) {
    const counter = byId(id);
    if (!counter || (served.size === 0 && !counter.dataset.served)) continue;
    counter.dataset.served ??= counter.textContent;
    let left = Number(counter.dataset.served);
    for (const [cellId, state] of served) {
      left += (state === mark) - (byId(cellId).dataset.state === mark);
    }
    counter.textContent = Math.max(0, left);
  }
}

on("game", () => {
  served.clear();
  held = null;
});

on("update", () => {
  // A cell that was swapped has lost the attribute, and shows the server's state again.
  for (const id of served.keys()) if (!("pending" in byId(id).dataset)) served.delete(id);
  drawPendingMoves();
});
