// What each move changed. It comes with the page, or for a long game in parts as they are needed.

import { game } from "../game/board.js";

const { timeline, partsUrl, partMoves, length } = game().dataset;
export const total = Number(length);
const size = partsUrl ? Number(partMoves) : total;

const read = (moves) =>
  moves.map(([ms, cell, positive, negative, ...changes]) => ({
    ms,
    cell,
    flags: [positive, negative],
    changes,
  }));

/** By the number of moves before each. `before` has the symbols then, unless all are covered. */
const parts = new Map(partsUrl ? [] : [[0, { moves: read(JSON.parse(timeline)) }]]);
const startOf = (number) => Math.floor(Math.max(number - 1, 0) / size) * size;

export const isLoaded = (number) => parts.has(startOf(number));

/** Moves count from 1. */
export const moveAt = (number) => parts.get(startOf(number))?.moves[number - 1 - startOf(number)];

export function leadingTo(number) {
  const { before, moves } = parts.get(startOf(number));
  return { before, moves: moves.slice(0, number - startOf(number)) };
}

let loading = null;

/** Asks once for a move's part, which can take several tries. False if it will never come. */
export function tryToLoad(number) {
  loading ??= ask(startOf(number)).finally(() => {
    loading = null;
  });
  return loading;
}

async function ask(start) {
  try {
    const answer = await fetch(`${partsUrl}?after=${start}`, {
      signal: AbortSignal.timeout(10000),
    });
    if (answer.status === 200) {
      const { before, moves } = await answer.json();
      parts.set(start, { before, moves: read(moves) });
    } else if (answer.status === 429 || answer.status >= 500) {
      await rest(Number(answer.headers.get("Retry-After")) || 1);
    } else return answer.ok;
  } catch {
    await rest(1);
  }
  return true;
}

const rest = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));
