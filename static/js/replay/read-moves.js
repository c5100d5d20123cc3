// Reads from the page what each move of the replay changed.

import { game } from "../play/board.js";

export const moves = JSON.parse(game().dataset.timeline).map(
  ([ms, cell, positive, negative, ...changes]) => ({
    ms,
    cell,
    flags: [positive, negative],
    changes,
  }),
);
export const total = moves.length;

/** Moves count from 1. */
export const moveAt = (number) => moves[number - 1];
