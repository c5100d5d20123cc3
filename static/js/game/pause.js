// Pausing and resuming. A pause shows at once; the board comes back with the server's answer.

import { byId, emit, game, on, stage } from "./board.js";
import { outbox, willBePaused } from "./games.js";

export function togglePause() {
  const { phase } = game().dataset;
  const isStarting = phase === "ready" && outbox.moves.some(({ action }) => action === "reveal");
  if (!["playing", "paused"].includes(phase) && !isStarting) return;
  outbox.add({ path: willBePaused() ? "resume" : "pause" });
  emit("update");
}

stage.addEventListener("click", ({ target }) => {
  if (target.closest("#pause") || (target.closest(".veil") && willBePaused())) togglePause();
});

on("update", () => {
  const button = byId("pause");
  const action = willBePaused() ? "resume" : "pause";
  button.toggleAttribute("disabled", game().dataset.phase === "ready");
  if (button.dataset.action === action) return;
  button.dataset.action = action;
  button.querySelector("span").textContent = button.dataset[action];
});
