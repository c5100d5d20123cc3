// Runs the timer on the page. The real time is the server's, and comes with every response.

import { byId, game, on, status } from "./board.js";

let reading = null;
// This uses Date.now(), because performance.now() stops while a phone sleeps.
let startedAt = null;
let timer;

function tick() {
  clearTimeout(timer);
  const ms = startedAt === null ? Number(status().clockMs) : Math.max(0, Date.now() - startedAt);
  const seconds = String(Math.floor(ms / 1000));
  const clock = byId("clock");
  if (clock.textContent !== seconds) clock.textContent = seconds;
  if (seconds.length > 4) clock.style.setProperty("--length", seconds.length);
  if (startedAt !== null) timer = setTimeout(tick, 1000 - (ms % 1000));
}

on("game", () => {
  reading = startedAt = null;
  byId("clock").style.removeProperty("--length");
});

on("update", () => {
  const { state, clockMs } = status();
  if (state !== "playing" || "ended" in game().dataset) {
    startedAt = null;
  } else if (clockMs !== reading || startedAt === null) {
    // A slow response carries an old time, which must not set the timer back.
    const claimed = Date.now() - Number(clockMs);
    const isLate = startedAt !== null && claimed > startedAt && claimed < startedAt + 1000;
    if (!isLate) startedAt = claimed;
  }
  reading = clockMs;
  tick();
});
