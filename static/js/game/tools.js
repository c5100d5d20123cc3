// The buttons beside the board.

import { byId, game, on, stage, status } from "./board.js";
import { outbox } from "./games.js";
import { askHint, toggleOdds } from "./hints.js";

export function togglePause() {
  const asked = outbox.items.findLast(({ path }) => path === "pause" || path === "resume");
  const isPaused = asked ? asked.path === "pause" : status().state === "paused";
  outbox.add({ path: isPaused ? "resume" : "pause" });
}

function toggleFlagMode(button) {
  button.setAttribute("aria-pressed", button.getAttribute("aria-pressed") !== "true");
}

function showResult() {
  game().toggleAttribute("data-seen", true);
  byId("result").focus();
}

const BUTTONS = {
  pause: togglePause,
  "ask-hint": askHint,
  "show-odds": toggleOdds,
  "flag-mode": toggleFlagMode,
  "to-result": showResult,
};

stage.addEventListener("click", ({ target }) => {
  if (target.closest(".veil")) togglePause();
  else BUTTONS[target.id]?.(target);
});

on("game", () => game().removeAttribute("data-seen"));

on("update", () => {
  const { state } = status();
  const pause = byId("pause");
  const label = state === "paused" ? "Resume" : "Pause";
  pause.toggleAttribute("disabled", state === "ready");
  if (pause.textContent !== label) pause.textContent = label;
});
