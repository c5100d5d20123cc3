// Runs the board of a lesson or a puzzle. Its moves are posted one at a time.

import "../play/synthetic-clicks.js";
import "../play/highlight-neighbours.js";
import "../play/keyboard.js";
import "../play/mouse.js";
import "../play/swap-cells.js";
import "../play/touch.js";
import "./proof-steps.js";
import htmx from "../../vendor/htmx/htmx.esm.min.js";
import { byId, emit, game, isPlayable, status } from "../play/board.js";
import { setBoardSize } from "../play/board-size.js";
import { setFlagMode } from "../play/flag-mode.js";
import { useOutbox } from "../play/pending-moves.js";

const unanswered = [];
/** In a puzzle, flags are only the player's notes, and are never sent. */
const notes = [];
let step = null;

/** Begin each step in the mode that it needs. Within a step, the mode is the player's choice. */
function beginStep() {
  const form = byId("try");
  const shown = new FormData(form).get("step") ?? "";
  if (shown !== step) setFlagMode("needsFlag" in form.dataset);
  step = shown;
}

function add(move) {
  if ("onlyReveals" in game().dataset && move.action !== "reveal") {
    if (move.action !== "chord") notes.push(move);
  } else if (unanswered.push(move) === 1) sendAll();
}

async function sendAll() {
  while (unanswered.length > 0) {
    const { action, x, y } = unanswered[0];
    const form = byId("try");
    const values = { action, cell: `${x},${y}` };
    try {
      await htmx.ajax("POST", form.getAttribute("action"), { source: form, swap: "none", values });
    } finally {
      unanswered.shift();
      showAnswer();
    }
  }
}

function showAnswer() {
  game().dataset.phase = status().state;
  if (!isPlayable()) unanswered.length = 0;
  beginStep();
  emit("update");
  byId("talk").parentElement.scrollTop = 0;
  if (!isPlayable()) byId("talk").querySelector(".primary")?.focus();
}

useOutbox(() => ({ moves: [...notes, ...unanswered], add }));
setBoardSize(game());
emit("game");
beginStep();
