// The round around a game: its time left, what a screen reader is told, and leaving at its end,
// or when the member has cleared the board on another device.

import { byId, game, status } from "../play/board.js";
import { outbox } from "../play/switch-game.js";

const MINUTE_MS = 60_000;
/** A live region that changes while its page loads isn't read out. */
const SETTLE_MS = 500;

const [bar, time, news] = ["race-bar", "race-time", "race-news"].map(byId);
// By the wall clock, because performance.now() stands still while a phone sleeps.
let endsAt = null;
let lastLeft = 0;
let timer;

function announce(what) {
  const words = news?.dataset[what];
  if (words && news.textContent !== words) news.textContent = words;
}

function tick() {
  clearTimeout(timer);
  const left = Math.max(0, endsAt - Date.now());
  const seconds = Math.ceil(left / 1000);
  const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  if (time.textContent !== text) time.textContent = text;
  time.toggleAttribute("data-short", left <= MINUTE_MS);
  if (left === 0) return announce("ended");
  if (left <= MINUTE_MS && lastLeft > MINUTE_MS) announce("lastMinute");
  lastLeft = left;
  timer = setTimeout(tick, left % 1000 || 1000);
}

function readProgress() {
  const { msLeft, leaveUrl, clearedUrl } = byId("race-progress")?.dataset ?? {};
  if (msLeft) {
    // An answer is as old as its way here took. A slow one mustn't set the display back.
    const claimed = Date.now() + Number(msLeft);
    const isLate = endsAt !== null && claimed > endsAt && claimed < endsAt + 2000;
    if (!isLate) endsAt = claimed;
    tick();
  }
  if (leaveUrl) leaveFor(leaveUrl);
  else if (clearedUrl && status().state !== "won") {
    // This page's own winning move may still await its answer, so it isn't loaded anew.
    if (clearedUrl === game().dataset.url) outbox?.catchUp();
    else leaveFor(clearedUrl);
  }
}

function leaveFor(url) {
  game().toggleAttribute("data-ended", true);
  location.replace(url); // Or Back would lead here, and from here onward again.
}

bar.addEventListener("htmx:after:settle", readProgress);

readProgress();
setTimeout(() => news?.textContent || announce("started"), SETTLE_MS);
