// What has no answer yet, kept in the browser's storage so that it outlasts the page.
//
// Each entry has a key of its own, so that two tabs never overwrite each other's.

import { withStorage } from "./storage.js";

const PREFIX = "unsent ";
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

/** Whether another tab may have sent this batch. A move that joined it now would be lost. */
export function wasSentElsewhere({ id }) {
  const stored = read(PREFIX + id);
  return !stored || stored.isSealed;
}

/** All that is kept, as `{game, entries}` for each game. No batch of it can grow any more. */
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
