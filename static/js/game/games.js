// Which game the page shows: starting another, restarting, and Back and Forward.

import htmx from "../../vendor/htmx/htmx.esm.min.js";
import { emit, game, on, stage, status } from "./board.js";
import { coverBoard } from "./cover.js";
import { Outbox } from "./outbox.js";

/** The outbox of the game that is shown. */
export let outbox;

/** By history entry, since a game can be left before its first answer brings its address. */
const outboxes = new Map();

export function adopt() {
  const { url, nextUrl } = game().dataset;
  const key = `${performance.timeOrigin} ${performance.now()} ${outboxes.size}`;
  outbox?.retire();
  outbox = new Outbox(url, Object.fromEntries(new URL(nextUrl, location).searchParams));
  outboxes.set(key, outbox);
  history.replaceState({ key }, "", url || null);
  emit("game");
  emit("update");
}

/** Cover the board where it stands. The server hears of the new game with its first move. */
export function restart() {
  const wasTouched = outbox.url || outbox.items.length > 0;
  if (wasTouched) leaveFor(game().dataset.nextUrl);
  coverBoard();
  adopt();
}

function leaveFor(url) {
  if (outbox.url) history.replaceState(history.state, "", outbox.url);
  history.pushState(null, "", url);
}

async function returnTo(entry) {
  const left = outboxes.get(entry?.key);
  const shown = outbox;
  shown.retire();
  stage.inert = true;
  await left?.drained;
  if (history.state?.key !== entry?.key) return; // The player has gone on meanwhile.
  if (left?.url) history.replaceState(entry, "", left.url);
  await htmx.ajax("GET", location.href, { source: stage, target: stage });
  stage.inert = false;
  if (outbox === shown) location.reload(); // No game came, and a page can say why.
}

function catchUp() {
  const mayBeStale = outbox.url && !["won", "lost"].includes(status().state);
  if (mayBeStale && !document.hidden) outbox.add({ path: "board", method: "GET" });
}

stage.addEventListener("htmx:before:swap", ({ detail: { ctx } }) => {
  if (ctx.target === stage && ctx.hx.pushurl) leaveFor(ctx.hx.pushurl);
});

// The status is the last swap of every answer to a move.
stage.addEventListener("htmx:after:settle", ({ target }) => {
  if (target === stage) adopt();
  else if (target.id === "status") emit("update");
});

stage.addEventListener("click", ({ target }) => {
  if (target.closest("#restart")) restart();
});

on("update", () => {
  const { dataset } = game();
  if (dataset.phase !== status().state) dataset.phase = status().state;
  game().toggleAttribute("data-unranked", "unranked" in status());
  if (outbox.url && !dataset.url) {
    dataset.url = outbox.url;
    history.replaceState(history.state, "", outbox.url);
  }
});

addEventListener("popstate", ({ state }) => returnTo(state));
addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
document.addEventListener("visibilitychange", catchUp);
