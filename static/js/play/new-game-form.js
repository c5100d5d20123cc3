// Replaces an unplayed board when the new-game form changes, and locks it meanwhile.

import htmx from "../../vendor/htmx/htmx.esm.min.js";
import { messages } from "../shared/messages.js";
import { delayedNotice, describeFailure, hideNotice, showNotice } from "../shared/notice.js";
import { abandonGame } from "./abandoned-games-cookie.js";
import "./retry-level-labels.js";
import { byId, game, gameArea, on, status } from "./board.js";
import { hasFieldErrors, showFieldErrors } from "./custom-fields.js";
import { hasFailed, isRetrying, retryLater, stopRetrying } from "./retry-new-game.js";
import { attachGame, outbox } from "./switch-game.js";

const TYPING_MS = 300;

const form = () => byId("new-game");
const showWait = delayedNotice(messages.boardOnItsWay);

/** These are the form that came with the board, and the choices that the board matches. */
let servedForm = null;
let boardChoice = null;
/** This is htmx's context for the Start button's request, while that is in flight. */
let starting = null;
let typingTimer;
let refusal = "";

function choiceIn(source) {
  const fields = new FormData(source);
  const custom = source.querySelector("#custom").elements;
  const isUsed = ([name]) => fields.get("level") === "custom" || !custom[name];
  return String(new URLSearchParams([...fields].filter(isUsed)));
}

/** Return the form's original choices. The player may have changed them already. */
function servedChoice() {
  const copy = form().cloneNode(true);
  copy.reset();
  return hasFieldErrors() ? null : choiceIn(copy);
}

const isUntouched = () => status().moves === "0" && outbox.moves.length === 0;
const isChanged = () => choiceIn(form()) !== boardChoice;
const isOutdated = () => isUntouched() && isChanged();

function lockBoardIfOutdated() {
  form().dataset.level = byId("level").value;
  if (isOutdated()) game().setAttribute("aria-busy", true);
  else game().removeAttribute("aria-busy");
  // Note the level that the game began at. The CSS keeps the form's height by it, so that the
  // board doesn't jump.
  if (isUntouched()) delete form().dataset.begunAs;
  else form().dataset.begunAs = new URLSearchParams(boardChoice ?? "").get("level");
}

function showRefusal(text) {
  if (refusal && refusal !== text) hideNotice(refusal);
  refusal = text;
  if (text) showNotice(text, { lasting: true });
}

function endWait(refusalText = "") {
  showWait(false);
  stopRetrying(updateBoard);
  showRefusal(refusalText);
}

/** Fetch the board that the form describes. During a game, only update the fields' errors. */
function updateBoard({ isTyping = false } = {}) {
  clearTimeout(typingTimer);
  lockBoardIfOutdated();
  if (starting) return;
  if (!isChanged()) showFieldErrors("");
  if (!isOutdated()) endWait();
  else if (!isRetrying(updateBoard) && !refusal) showWait(true);
  if (!isOutdated() && !hasFieldErrors()) return;
  htmx.ajax("GET", form().dataset.previewUrl, {
    source: form(),
    target: game(),
    select: "#game",
    swap: "outerHTML",
    preview: { choice: choiceIn(form()), isTyping },
  });
}

function receive(event) {
  const { ctx } = event.detail;
  if (!ctx?.preview) return;
  event.stopPropagation();
  const { choice, isTyping } = ctx.preview;
  const isCurrent = choice === choiceIn(form());
  // The game area is inert while the browser's Back button is bringing back an earlier game.
  const isWanted = isCurrent && isOutdated() && !gameArea.inert;
  if (hasFailed(ctx)) {
    event.preventDefault();
    if (!isWanted) return;
    showWait(false);
    retryLater(updateBoard);
    return;
  }
  const isRefused = ctx.response.status >= 400;
  if (isCurrent) showFieldErrors(isRefused ? ctx.text : "", { isTyping });
  const reason = () => (hasFieldErrors() ? messages.correctFields : describeFailure(ctx));
  if (isWanted) endWait(isRefused ? reason() : "");
  if (isWanted && !isRefused) boardChoice = choice;
  else event.preventDefault();
}

gameArea.addEventListener("htmx:after:request", receive);
gameArea.addEventListener("htmx:error", receive);

gameArea.addEventListener("input", ({ target }) => {
  if (!target.closest("#custom")) return;
  lockBoardIfOutdated();
  clearTimeout(typingTimer);
  typingTimer = setTimeout(updateBoard, TYPING_MS, { isTyping: true });
});

gameArea.addEventListener("change", ({ target }) => {
  if (form().contains(target)) updateBoard();
});

gameArea.addEventListener("click", ({ target }) => {
  if (!target.closest("#close-custom")) return;
  byId("level").value = form().dataset.begunAs;
  byId("level").focus();
  updateBoard();
});

// A tap on the board leaves the focus in the field, so no "change" event fires.
gameArea.addEventListener("pointerdown", ({ target }) => {
  if (target.closest("#game[aria-busy] #board")) updateBoard();
});

// Note the Start button's request, so that no preview is sent that would cancel it.
gameArea.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  if (ctx.sourceElement !== form() || ctx.preview) return;
  starting = ctx;
  ctx.isSpare = !outbox.url && isUntouched() && !isChanged();
});

// Drop Start's response if the player has begun on an identical board meanwhile.
gameArea.addEventListener("htmx:after:request", (event) => {
  if (event.detail.ctx.isSpare && !isUntouched()) event.preventDefault();
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (ctx !== starting) return;
  starting = null;
  if (isOutdated()) updateBoard();
});

gameArea.addEventListener("htmx:after:settle", ({ target }) => {
  if (target.id !== "game") return;
  abandonGame(); // Start may have saved the board that was just replaced.
  history.replaceState(null, "", target.dataset.nextUrl);
  attachGame();
});

on("game", () => {
  if (form() !== servedForm) {
    servedForm = form();
    boardChoice = servedChoice();
    starting = null;
  }
  updateBoard();
});

// If the first moves are refused, the board is unplayed again and may be replaced.
on("update", () => {
  if (isOutdated() && !game().hasAttribute("aria-busy")) updateBoard();
});
