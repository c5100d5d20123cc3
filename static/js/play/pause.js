// Pauses and resumes the game. The page waits for the server, which keeps the time.

import { messages } from "../shared/messages.js";
import { delayedNotice } from "../shared/notice.js";
import { byId, emit, game, gameArea, on, status } from "./board.js";
import { outbox } from "./switch-game.js";

const sayPausing = delayedNotice(messages.pausing);
const isPaused = () => status().state === "paused";
const isWaitingFor = (path) => outbox.items.some((item) => item.path === path);

export function togglePause() {
  if (isWaitingFor("pause") || isWaitingFor("resume")) return;
  const { state } = status();
  const isStarting = state === "ready" && outbox.moves.some(({ action }) => action === "reveal");
  if (isPaused()) outbox.add({ path: "resume" });
  else if (state === "playing" || isStarting) outbox.addPause();
  emit("update");
}

gameArea.addEventListener("click", ({ target }) => {
  if (target.closest("#pause, .pause-overlay")) togglePause();
});

on("update", () => {
  // A move that followed the pause would be refused, so the board takes none meanwhile.
  game().toggleAttribute("data-pausing", isWaitingFor("pause"));
  sayPausing(isWaitingFor("pause"));

  const button = byId("pause");
  const action = isPaused() ? "resume" : "pause";
  button.toggleAttribute("disabled", status().state === "ready");
  if (button.dataset.action === action) return;
  button.dataset.action = action;
  button.querySelector("span").textContent = button.dataset[action];
});
