// Updates the panel beside the board, and prefetches the files that a result needs.

import htmx from "../../vendor/htmx/htmx.esm.min.js";
import { showNotice } from "../shared/notice.js";
import { byId, game, gameArea, on, status } from "./board.js";

const isOver = () => ["won", "lost"].includes(status().state);
let leavingNote = "";

// The request must wait for the cookie that says which game was left.
on("left", () => queueMicrotask(() => htmx.trigger(byId("record"), "outdated")));

on("game", () => {
  if (leavingNote && !game().dataset.leavingNote) showNotice(leavingNote);
});

on("update", () => {
  leavingNote = isOver() ? "" : game().dataset.leavingNote;
});

const asset = (path) => new URL(`../../${path}`, import.meta.url);
let hasFetchedAhead = false;

/** Fetch the files that only a result needs. The first page load leaves them out. */
async function fetchAhead() {
  hasFetchedAhead = true;
  for (const href of ["css/play/result.css", "css/shared/proof-steps.css"].map(asset)) {
    const link = document.createElement("link");
    document.head.append(Object.assign(link, { rel: "stylesheet", href }));
  }
  // Fetch one at a time, so that moves always find a free connection.
  for (const path of [
    "img/mine.svg",
    "js/shared/proof-steps.js",
    "js/shared/proof-panel-position.js",
  ]) {
    await fetch(asset(path))
      .then((answer) => answer.blob())
      .catch(() => {});
  }
}

// On a custom or given board, which is unranked, the first click can end the game.
on("update", () => {
  if (!hasFetchedAhead && (status().state !== "ready" || "unranked" in status())) fetchAhead();
});

// In landscape on a phone the panel has its own scrollbar, so scroll it by hand.
gameArea.addEventListener("click", ({ target }) => {
  const side = target.closest("#to-result")?.closest(".side-panel");
  side?.scrollBy(0, 0.8 * side.clientHeight);
});

// Save a name that was typed but not saved, before following the link to the scores.
gameArea.addEventListener("click", async (event) => {
  const link = event.target.closest("#to-scores");
  const field = link && byId("name");
  if (!field?.value.trim() || field.value === field.defaultValue) return;
  event.preventDefault();
  let isSaved = false;
  const note = ({ detail: { ctx } }) => {
    isSaved = ctx.response.status < 400;
  };
  field.form.addEventListener("htmx:after:request", note, { once: true });
  await htmx.ajax("POST", field.form.getAttribute("action"), { source: field.form });
  if (isSaved) location.assign(link.href);
  else field.focus();
});

// Once a name is saved, leave its field, so that Space starts the next game.
gameArea.addEventListener("htmx:after:settle", ({ target }) => {
  const isSaved = target.id === "named" && !target.querySelector(".refusal");
  if (isSaved && byId("name").form.contains(document.activeElement)) target.focus();
});
