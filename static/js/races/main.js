// Runs a race page's clock and announcements, and opens the board when a round begins.

import htmx from "../../vendor/htmx/htmx.esm.min.js";
import { findRefusal } from "../shared/notice.js";

const MINUTE_MS = 60_000;
/** Screen readers ignore a live region that changes while the page is loading. */
const SETTLE_MS = 500;
const race = document.getElementById("race");
const poller = document.getElementById("race-poll");
const raceUrl = poller.getAttribute("hx-get");
const speech = document.getElementById("race-speech");

let { phase } = race.dataset;
let reading;
let deadline;
let msLeft = 0;
let isLeaving = false;

// A poll's morph must not close a <details> that the host has opened.
htmx.config.morphIgnore.push("open");

function announce(what) {
  speech.textContent = speech.dataset[what];
}

function show(id, text) {
  const display = document.getElementById(id);
  if (display && display.textContent !== text) display.textContent = text;
}

function tick() {
  const before = msLeft;
  msLeft = Math.max(0, deadline - Date.now());
  const seconds = Math.ceil(msLeft / 1000);
  show("race-countdown", String(Math.max(1, seconds)));
  show("race-clock", `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
  if (before > 0 && msLeft === 0) htmx.trigger(poller, "poll");
  if (phase === "running" && before > MINUTE_MS && msLeft <= MINUTE_MS) announce("lastMinute");
}

function readRace() {
  const before = phase;
  phase = race.dataset.phase;
  if (phase !== before) {
    msLeft = 0;
    if (phase === "over" && before === "running") announce("over");
    else if (phase === "countdown" || (phase === "running" && before !== "countdown")) {
      announce("starting");
    } else if (phase !== "running") speech.textContent = "";
  }
  // Count from the server's time left, since the device's own clock may be wrong.
  if (reading !== `${phase} ${race.dataset.msLeft}`) {
    reading = `${phase} ${race.dataset.msLeft}`;
    deadline = Date.now() + Number(race.dataset.msLeft);
  }
  tick();
  const play = race.querySelector("#race-play[data-at-once]");
  if (play && !isLeaving) play.submit();
  isLeaving = Boolean(play);
}

document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  const form = ctx.sourceElement;
  if (race.contains(form))
    (form.closest("li") ?? form).querySelector(".form-error")?.replaceChildren();
});

poller.addEventListener("htmx:after:request", (event) => {
  const { ctx } = event.detail;
  if (ctx.response.status === 404 && findRefusal(ctx)) location.replace(raceUrl);
  // Drop the poll's response if a form's response has changed the page meanwhile.
  const askedFrom = new URL(ctx.request.action, location).searchParams.get("version");
  if (askedFrom !== document.getElementById("race-version").value) event.preventDefault();
});

// A refused form leaves its own URL in the address bar, and a reload would post it again.
if (location.pathname !== raceUrl) history.replaceState(history.state, "", raceUrl);

let focused;
document.addEventListener("htmx:before:swap", () => {
  focused = document.activeElement;
});

// After each swap, restore a lost focus and read the race's new state. htmx's own events would miss
// a swap that removes the form that asked for it.
new MutationObserver(() => {
  if (focused && document.activeElement === document.body && focused !== document.body) {
    const next = focused.isConnected ? focused : document.getElementById("race-title");
    next.focus({ preventScroll: true });
  }
  focused = null;
  readRace();
}).observe(document.getElementById("race-version"), { attributeFilter: ["value"] });

setInterval(tick, 100);
readRace();

// The game page leaves too soon to announce the end of the round, so announce it here.
if (document.referrer.includes("/games/")) {
  setTimeout(() => phase === "over" && announce("over"), SETTLE_MS);
}
