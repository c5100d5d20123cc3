// Saves unanswered moves in localStorage, so that closing the page loses none. Each entry has its
// own key, so two tabs never overwrite each other's. An entry with `isSealed` may have been sent
// already, so no move may be added to it.

import { withStorage } from "./storage.js";

const PREFIX = "unsent ";
const MAX_ANSWERED = 8;
let lastOrder = 0;

function randomId() {
  const words = crypto.getRandomValues(new Uint32Array(3));
  return Array.from(words, (word) => word.toString(36)).join("");
}

/** `content` is `{moves}` for a batch, or `{path, method, values, isDispensable}`. */
export function newEntry(content) {
  lastOrder = Math.max(lastOrder + 1, Date.now());
  return { id: randomId(), order: lastOrder, ...content };
}

const read = (key) => withStorage("localStorage", (storage) => JSON.parse(storage.getItem(key)));

/** `game` is `{url}` or, for a game that its first batch will start, `{startFields, firstId}`. */
export function saveEntry({ id, order, moves, path, isSealed }, game) {
  const text = JSON.stringify({ id, order, moves, path, isSealed, game });
  return withStorage("localStorage", (storage) => storage.setItem(PREFIX + id, text) ?? true);
}

export function deleteEntry({ id }) {
  withStorage("localStorage", (storage) => storage.removeItem(PREFIX + id));
}

/** Return whether another tab may have sent this batch. If so, no move may be added to it. */
export function wasSentElsewhere({ id }) {
  const stored = read(PREFIX + id);
  return !stored || stored.isSealed;
}

/** Return the saved entries as `{game, entries}` for each game, and close them to new moves. */
export function loadUnsent() {
  const keys = (withStorage("localStorage", Object.keys) ?? []).filter((key) =>
    key.startsWith(PREFIX),
  );
  const entries = keys.map(read).filter((entry) => entry?.game);
  const games = new Map();
  for (const entry of entries.sort((one, other) => one.order - other.order)) {
    const { game } = entry;
    const key = game.url || game.firstId;
    entry.isSealed = true;
    saveEntry(entry, game);
    if (!games.has(key)) games.set(key, { game, entries: [] });
    games.get(key).entries.push(entry);
  }
  return [...games.values()];
}

const readAnswered = () =>
  withStorage("sessionStorage", (storage) => JSON.parse(storage.getItem("answered"))) ?? [];

/**
 * Keep the tab's last few answered batches. The server can render a reload just before it plays a
 * batch whose answer the old page still gets, and the new page would then lack those moves.
 * `moveCount` is the number of moves that the game had when the server answered.
 */
export function saveAnswered(entries, url) {
  const batches = entries
    .filter(({ moves, moveCount }) => moves && moveCount)
    .map(({ id, order, moves, moveCount }) => ({ id, order, moves, moveCount, url }));
  const text = JSON.stringify([...readAnswered(), ...batches].slice(-MAX_ANSWERED));
  withStorage("sessionStorage", (storage) => storage.setItem("answered", text));
}

/** Return the answered batches that the page doesn't show. The server won't play them twice. */
export function loadMissed(url, shownMoves) {
  return readAnswered()
    .filter((batch) => batch.url === url && batch.moveCount > shownMoves)
    .map(({ id, order, moves }) => ({ id, order, moves, isSealed: true }));
}
