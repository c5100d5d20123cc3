// Starts the page of a race's game. Unlike play/main.js, it has no new game, pause or hint.

import "../play/synthetic-clicks.js";
import "../play/timer.js";
import "../play/highlight-neighbours.js";
import "../play/swap-cells.js";
import "../play/touch.js";
import "./round-timer.js";
import { byId, game, gameArea, isPlayable, on, status } from "../play/board.js";
import { setBoardSize } from "../play/board-size.js";
import { COMMANDS } from "../play/keyboard.js";
import { cursorCell } from "../play/keyboard-focus.js";
import { useOutbox } from "../play/pending-moves.js";
import { announceStatus } from "../play/screen-reader.js";
import { outbox, startPage } from "../play/switch-game.js";

const mayStartAgain = () => Boolean(byId("race-again")) && !("ended" in game().dataset);

function startAgain() {
  if (mayStartAgain()) byId("race-again").requestSubmit();
}

// Capture the face's click before switch-game.js starts a game outside the race.
gameArea.addEventListener(
  "click",
  (event) => {
    if (!event.target.closest("#restart")) return;
    event.stopPropagation();
    startAgain();
  },
  { capture: true },
);

on("update", () => {
  byId("restart").setAttribute("aria-disabled", !mayStartAgain());
  if (status().state !== "ready") byId("hint").replaceChildren();
});

Object.assign(COMMANDS, { t: announceStatus, n: startAgain, "?": () => byId("keys").showModal() });
useOutbox(() => outbox);
setBoardSize(game());
startPage();
// Focus the board to save a keyboard player time. A touch screen needs no focus ring.
if (isPlayable() && !matchMedia("(pointer: coarse)").matches)
  cursorCell().focus({ preventScroll: true });
