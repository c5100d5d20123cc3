// Changes which game the page shows: on a new game, a restart, Back and Forward.

import htmx from "../../vendor/htmx/htmx.esm.min.js";
import { messages } from "../shared/messages.js";
import { hideNotice, isRetryable, showNotice } from "../shared/notice.js";
import { emit, game, gameArea, on, status } from "./board.js";
import { Outbox } from "./outbox.js";
import { resetBoard } from "./reset-board.js";
import { loadMissed, loadUnsent } from "./saved-outbox.js";
import { backOff, sendRequest } from "./send-request.js";
import { withStorage } from "./storage.js";

const AWAY = messages.gameWaitsForServer;
const POLL_MS = 5000;

/** This is the outbox of the game that is shown. */
export let outbox;

/** Outboxes are kept by history entry, since a game may be left before it has a URL. */
const outboxes = new Map();

const startFields = () =>
  Object.fromEntries(new URL(game().dataset.nextUrl, location).searchParams);

/** Give the shown game an outbox. `entries` are those that an earlier page left unsent. */
export function attachGame(entries) {
  const { url } = game().dataset;
  const key = `${performance.timeOrigin} ${performance.now()} ${outboxes.size}`;
  withStorage("sessionStorage", (storage) => storage.removeItem("started"));
  hideNotice(AWAY);
  gameArea.inert = false;
  outbox?.retire();
  outbox = new Outbox(url, startFields(), entries);
  outboxes.set(key, outbox);
  history.replaceState({ key }, "", url || null);
  emit("game");
  emit("update");
}

/** Set up the page's first game, and send the moves that earlier pages left in any game. */
export function startPage() {
  // A reload just after the first move may show a new board, so return to the started game.
  const started = withStorage("sessionStorage", (storage) => JSON.parse(storage.started));
  const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";
  const isBehind = isReload && started?.from === location.href && !game().dataset.url;
  if (isBehind) game().dataset.url = started.url;
  const { url } = game().dataset;
  const unsent = loadUnsent();
  const isShown = (left) =>
    url ? left.url === url : JSON.stringify(left.startFields) === JSON.stringify(startFields());
  const own = unsent.findLast((each) => isShown(each.game));
  attachGame([...loadMissed(url, Number(status().moves)), ...(own?.entries ?? [])]);
  if (isBehind) outbox.catchUp();

  const unnamed = [];
  for (const { game: left, entries } of unsent.filter((each) => each !== own)) {
    const other = new Outbox(left.url, left.startFields, entries);
    other.retire();
    outboxes.set(entries[0].id, other);
    if (!left.url) unnamed.push(other.drained);
  }
  // A saved game that has no URL may be this very game, so send its moves first.
  if (url && unnamed.length) {
    outbox.waitFor(Promise.all(unnamed));
    outbox.catchUp();
  }
}

/** Start a new game on the same cells. The server hears of it with its first move. */
export function restart() {
  const wasTouched = outbox.url || outbox.items.length > 0;
  if (wasTouched || gameArea.inert) pushGameUrl(game().dataset.nextUrl);
  if (wasTouched) emit("left", outbox.url);
  resetBoard();
  attachGame();
}

function pushGameUrl(url) {
  // While Back waits for its game, the history entry is already that game's.
  if (outbox.url && !gameArea.inert) history.replaceState(history.state, "", outbox.url);
  history.pushState(null, "", url);
}

let returns = 0;

async function returnTo(entry) {
  const [left, number] = [outboxes.get(entry?.key), ++returns];
  const hasGoneOn = () => number !== returns || history.state?.key !== entry?.key;
  outbox.retire();
  gameArea.inert = true;
  // After a reload the keys are gone, so also match outboxes by URL.
  const own = [...outboxes.values()].filter(
    (each) => each === left || each.url === location.pathname,
  );
  await Promise.all(own.map((each) => each.drained));
  if (hasGoneOn()) return;
  if (left?.url) history.replaceState(entry, "", left.url);
  for (let failures = 0; !hasGoneOn(); failures++) {
    const answer = await sendRequest({ url: location.href, method: "GET" });
    if (hasGoneOn()) return;
    if (!isRetryable(answer.status)) return showReturned(answer);
    showNotice(AWAY, { lasting: true });
    await backOff(failures, answer);
  }
}

function showReturned({ status: code, text }) {
  if (code === 200 && text.includes('id="new-game"'))
    htmx.swap({ text, sourceElement: gameArea, target: gameArea });
  else location.reload(); // An error or a race's game needs a whole page.
}

const mayBeStale = () =>
  outbox.url && !document.hidden && !["won", "lost"].includes(status().state);

function catchUp() {
  if (mayBeStale()) outbox.catchUp();
}

let pollTimer;

/**
 * Ask whether another device has played on. A tab that stays in view gets no event when it is
 * looked at again. The question bypasses the outbox, so that no move waits behind it.
 */
async function poll() {
  if (mayBeStale() && outbox.items.length === 0 && !("ended" in game().dataset)) {
    const { moves, state } = status();
    const url = `${outbox.url}/board?version=${moves}-${state}`;
    const answer = await sendRequest({ url, method: "GET" });
    if (answer.status === 200 || answer.headers.has("Game-Gone")) catchUp();
  }
  pollWhenIdle();
}

function pollWhenIdle() {
  clearTimeout(pollTimer);
  pollTimer = setTimeout(poll, POLL_MS);
}

on("update", pollWhenIdle);
addEventListener("focus", poll);

gameArea.addEventListener("htmx:before:swap", ({ detail: { ctx } }) => {
  if (ctx.target === gameArea && ctx.hx?.pushurl) pushGameUrl(ctx.hx.pushurl);
});

gameArea.addEventListener("htmx:after:settle", ({ target }) => target === gameArea && attachGame());

gameArea.addEventListener("click", ({ target }) => {
  if (target.closest("#restart")) restart();
});

on("update", () => {
  const { dataset } = game();
  const { state } = status();
  if (dataset.phase !== state) dataset.phase = state;
  game().toggleAttribute("data-unranked", "unranked" in status());
  if (outbox.url && !dataset.url) {
    dataset.url = outbox.url;
    const started = JSON.stringify({ from: location.href, url: outbox.url });
    withStorage("sessionStorage", (storage) => storage.setItem("started", started));
    history.replaceState(history.state, "", outbox.url);
  }
});

addEventListener("popstate", ({ state }) => returnTo(state));
addEventListener("pagehide", () => {
  for (const each of outboxes.values()) each.sendLast();
});
addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
document.addEventListener("visibilitychange", catchUp);
