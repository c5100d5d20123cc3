// Shows the time left beside a race's game. It leaves the page when the round ends, or when the
// member clears the board on another device.

import { byId, game, status } from "../play/board.js";
import { outbox } from "../play/switch-game.js";

const MINUTE_MS = 60_000;
/** Screen readers ignore a live region that changes while the page is loading. */
const SETTLE_MS = 500;

const [bar, time, news] = ["race-bar", "race-time", "race-news"].map(byId);
// This uses Date.now(), because performance.now() stops while a phone sleeps.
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
    // A slow response carries an old time, which must not set the timer back.
    const claimed = Date.now() + Number(msLeft);
    const isLate = endsAt !== null && claimed > endsAt && claimed < endsAt + 2000;
    if (!isLate) endsAt = claimed;
    tick();
  }
  if (leaveUrl) leaveFor(leaveUrl);
  else if (clearedUrl && status().state !== "won") {
    // Don't reload for a win on this very game: its response may still be on its way.
    if (clearedUrl === game().dataset.url) outbox?.catchUp();
    else leaveFor(clearedUrl);
  }
}

function leaveFor(url) {
  game().toggleAttribute("data-ended", true);
  location.replace(url); // Back must skip this page, which would only leave again.
}

bar.addEventListener("htmx:after:settle", readProgress);

readProgress();
setTimeout(() => news?.textContent || announce("started"), SETTLE_MS);
