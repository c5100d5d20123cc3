// A board that hasn't been played on follows the new-game form, and takes no move until it has.

import htmx from "../../vendor/htmx/htmx.esm.min.js";
import { messages } from "../shared/messages.js";
import { delayedNotice, describeFailure, hideNotice, showNotice } from "../shared/notice.js";
import { abandonGame } from "./abandoned-games.js";
import "./level-labels.js";
import { byId, game, gameArea, on, status } from "./board.js";
import { hasFieldErrors, showFieldErrors } from "./custom-fields.js";
import { hasFailed, isRetrying, retryLater, stopRetrying } from "./retry-new-game.js";
import { attachGame, outbox } from "./switch-game.js";

const TYPING_MS = 300;

const form = () => byId("new-game");
const showWait = delayedNotice(messages.boardOnItsWay);

/** The form that came with the board, and the choice that the board stands for. */
let servedForm = null;
let boardChoice = null;
/** htmx's context for the Start button's request, while that is in flight. */
let starting = null;
let typingTimer;
let refusal = "";

function choiceIn(source) {
  const fields = new FormData(source);
  const custom = source.querySelector("#custom").elements;
  const isUsed = ([name]) => fields.get("level") === "custom" || !custom[name];
  return String(new URLSearchParams([...fields].filter(isUsed)));
}

/** As the server sent it: the player may have changed the form before this script came. */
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
  // The form keeps the height that it had when the game began, so that the board stays put.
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

/** Ask for the form's board. In mid-game the answer only tells which fields are still wrong. */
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
  const isWanted = isCurrent && isOutdated() && !gameArea.inert; // Back has left this board.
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

// A tap on the board leaves the focus in the field, so no "change" tells that typing is over.
gameArea.addEventListener("pointerdown", ({ target }) => {
  if (target.closest("#game[aria-busy] #board")) updateBoard();
});

// The form sends one request at a time, so a preview would cancel the Start button's.
gameArea.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  if (ctx.sourceElement !== form() || ctx.preview) return;
  starting = ctx;
  ctx.isSpare = !outbox.url && isUntouched() && !isChanged();
});

// The board already was what Start asked for, and the player has begun on it meanwhile.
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
  abandonGame(); // The Start button may have saved the board that has just been replaced.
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

// If its first moves are refused, a board is unplayed again.
on("update", () => {
  if (isOutdated() && !game().hasAttribute("aria-busy")) updateBoard();
});
