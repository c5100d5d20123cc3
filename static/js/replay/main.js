// The replay's controls: play, pause, step, scrub and speed.

import { byId, game } from "../game/board.js";
import { shape } from "../game/layout.js";
import { drawAfter } from "./picture.js";
import { isLoaded, moveAt, total, tryToLoad } from "./timeline.js";

// Moves that came in one batch share a time, and a player may have thought for an hour.
const [SHORTEST_MS, LONGEST_MS] = [30, 5000];
const NOTABLE = "#review li:not([data-verdict=safe], [data-verdict=first])";

const scrubber = byId("scrubber");
const current = () => scrubber.valueAsNumber;
let timer = null;
let addressTimer;
let shownComment = "";

let isWaiting = false;

/** Asks for the chosen move's part until it is there. Another move may be chosen meanwhile. */
async function showWhenLoaded() {
  byId("moment").textContent = `Loading move ${current()} of ${total}…`;
  if (isWaiting) return;
  isWaiting = true;
  while (!isLoaded(current()) && (await tryToLoad(current())));
  isWaiting = false;
  if (isLoaded(current())) show()?.scrollIntoView({ block: "nearest" });
  else byId("moment").textContent = "This replay is no longer there.";
}

function show() {
  if (!isLoaded(current())) {
    showWhenLoaded();
    return null;
  }
  const next = document.querySelector(`${NOTABLE}[data-move="${current() + 1}"]`);
  const comment = next ? `Next move: ${next.querySelector(".verdict").textContent}` : "";
  if (comment !== shownComment) byId("comment").textContent = comment;
  shownComment = comment;
  const moment = `Move ${current()} of ${total}`;
  byId("moment").textContent = moment;
  scrubber.setAttribute("aria-valuetext", moment);
  const cell = drawAfter(current(), next && JSON.parse(next.dataset.marks));
  if (cell) follow(cell);
  return cell;
}

/** Scrolls the frame of a large board, and never the page. */
function follow(cell) {
  const frame = cell.closest(".frame");
  const [box, view] = [cell.getBoundingClientRect(), frame.getBoundingClientRect()];
  const off = (from, to, size) =>
    box[from] < view[from] || box[to] > view[to] ? box[from] - view[from] - view[size] / 2 : 0;
  frame.scrollBy(off("left", "right", "width"), off("top", "bottom", "height"));
}

function goTo(move) {
  scrubber.value = move;
  // Browsers limit how often the address may change.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", `?move=${current()}`), 150);
  return show();
}

function pause() {
  clearTimeout(timer);
  timer = null;
  byId("play").textContent = "Play";
}

/** `due` is when the move that is shown was to be shown, so that delays don't add up. */
function playOn(due) {
  if (current() === total) return pause();
  if (!isLoaded(current() + 1)) return playWhenLoaded();
  const gap = moveAt(current() + 1).ms - (moveAt(current())?.ms ?? -500);
  const next = due + Math.min(Math.max(gap, SHORTEST_MS), LONGEST_MS) / byId("speed").value;
  timer = setTimeout(() => {
    goTo(current() + 1);
    playOn(next);
  }, next - performance.now());
}

function playWhenLoaded() {
  const waiting = setTimeout(async () => {
    const mayCome = await tryToLoad(current() + 1);
    if (timer !== waiting) return;
    if (mayCome) playOn(performance.now());
    else pause();
  });
  timer = waiting;
}

function togglePlay() {
  if (timer !== null) return pause();
  if (current() === total) goTo(0);
  byId("play").textContent = "Pause";
  playOn(performance.now());
}

function stopAt(move) {
  pause();
  return goTo(move);
}

const back = () => stopAt(current() - 1);
const forward = () => stopAt(current() + 1);
const KEYS = {
  ArrowLeft: back,
  ArrowRight: forward,
  Home: () => stopAt(0),
  End: () => stopAt(total),
  " ": togglePlay,
};

scrubber.addEventListener("input", () => stopAt(current()));
byId("back").addEventListener("click", back);
byId("forward").addEventListener("click", forward);
byId("play").addEventListener("click", togglePlay);

document.addEventListener("keydown", (event) => {
  const { key, target, altKey, ctrlKey, metaKey } = event;
  const ownsKey = key === " " ? "button, select, [type=checkbox], dialog *" : "select, dialog *";
  if (!KEYS[key] || altKey || ctrlKey || metaKey || target.matches(ownsKey)) return;
  event.preventDefault();
  KEYS[key]();
});

byId("reviewing").addEventListener("click", (event) => {
  const item = event.target.closest("a")?.closest("[data-move]");
  if (!item || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  scrubber.focus({ preventScroll: true });
  stopAt(item.dataset.move - 1)?.scrollIntoView({ block: "center", inline: "center" });
});
byId("reviewing").addEventListener("htmx:after:settle", show);

shape(game());
const first = show();
if (location.search) first?.scrollIntoView({ block: "nearest" });
