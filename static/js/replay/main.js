// Handles the replay's controls: play, pause, step, scrub and speed.

import { byId, game } from "../play/board.js";
import { scrollFrameTo, setBoardSize } from "../play/board-size.js";
import { formatMessage } from "../shared/messages.js";
import { bringIntoView, readReview, showComment, shownProof } from "./move-comment.js";
import "./downloads-dialog.js";
import { drawBoardAfter } from "./draw-board.js";
import { moveAt, total } from "./read-moves.js";
import { showFiguresAfter } from "./running-figures.js";

// Limit the gap between moves: those in one batch share a time, and a think can last hours.
const [SHORTEST_MS, LONGEST_MS] = [30, 5000];

const scrubber = byId("scrubber");
const current = () => scrubber.valueAsNumber;
let timer = null;
let addressTimer;

/** This is the move that a link led to. It is null once the viewer picks another. */
let linked = new URLSearchParams(location.search).has("move") ? current() : null;

/** This is the wasted click that a link led to. Its own cell is marked, and not the next move's. */
let wastedMove = null;

function show() {
  // The address bar lags during playback, so the button gets the link directly.
  byId("copy-move")?.setAttribute("data-copy-link", `?move=${current()}`);
  const analyse = byId("analyse");
  if (analyse) analyse.search = analyse.search.replace(/move=\d+/, `move=${current()}`);
  const marks = showComment(wastedMove === current() ? null : current() + 1, linked === current());
  const moment = formatMessage(byId("moment").dataset.shown, { move: current(), total });
  byId("moment").textContent = moment;
  scrubber.setAttribute("aria-valuetext", moment);
  const cell = drawBoardAfter(current(), marks);
  showFiguresAfter(current());
  shownProof()?.draw?.();
  if (cell) scrollFrameTo([cell]);
  return cell;
}

/** Redraw, and scroll to a linked move unless the viewer has scrolled already. */
function showArrival() {
  const cell = show();
  if (cell && linked !== null && scrollY === 0) bringIntoView(cell);
}

function goTo(move, isLinked = false) {
  scrubber.value = move;
  linked = isLinked ? move : null;
  // Browsers limit how often the address may change.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", `?move=${current()}`), 150);
  return show();
}

function labelPlay(action) {
  const button = byId("play");
  button.toggleAttribute("data-playing", action === "pause");
  button.querySelector("span").textContent = button.dataset[action];
}

function pause() {
  if (timer === null) return;
  clearTimeout(timer);
  timer = null;
  labelPlay("play");
}

/** Schedule the next move. `due` is when the current one was due, so delays don't add up. */
function playOn(due) {
  if (current() === total) return pause();
  const gap = moveAt(current() + 1).ms - (moveAt(current())?.ms ?? -500);
  const next = due + Math.min(Math.max(gap, SHORTEST_MS), LONGEST_MS) / byId("speed").value;
  timer = setTimeout(() => {
    goTo(current() + 1);
    playOn(next);
  }, next - performance.now());
}

function togglePlay() {
  if (timer !== null) return pause();
  if (current() === total) goTo(0);
  labelPlay("pause");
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
  if (!KEYS[key] || altKey || ctrlKey || metaKey) return;
  if (target.closest("select, dialog, :is(:popover-open, .is-open)")) return;
  if (key === " " && target.matches("button, summary, [type=checkbox]")) return;
  event.preventDefault();
  KEYS[key]();
});

const panel = byId("reviewing").parentElement;

// A judged move is shown just before it is made, and a wasted click just after.
panel.addEventListener("click", (event) => {
  const item = event.target.closest("a")?.closest("[data-move], [data-show]");
  if (!item || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  scrubber.focus({ preventScroll: true });
  pause();
  const { move, show: wasted } = item.dataset;
  wastedMove = wasted ? Number(wasted) : null;
  bringIntoView(wasted ? goTo(wasted) : goTo(move - 1, true));
});
panel.addEventListener("htmx:after:settle", () => {
  readReview();
  showArrival();
});

setBoardSize(game());
readReview();
showArrival();
