// The page of a game in a race. It takes the place of game/main.js, and so has no new game, pause
// or hint.

import "../game/clicks.js";
import "../game/clock.js";
import "../game/counted.js";
import "../game/patch.js";
import "../game/touch.js";
import "./play-round.js";
import { byId, game, isLive, on, stage, status } from "../game/board.js";
import { cursor } from "../game/cursor.js";
import { begin, outbox } from "../game/games.js";
import { COMMANDS } from "../game/keyboard.js";
import { shape } from "../game/layout.js";
import { useOutbox } from "../game/pending.js";
import { sayStatus } from "../game/speech.js";

const mayStartAgain = () => Boolean(byId("race-again")) && !("ended" in game().dataset);

function startAgain() {
  if (mayStartAgain()) byId("race-again").requestSubmit();
}

// Captured, since the face would otherwise cover the board for a game outside the race.
stage.addEventListener(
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

Object.assign(COMMANDS, { t: sayStatus, n: startAgain, "?": () => byId("keys").showModal() });
useOutbox(() => outbox);
shape(game());
begin();
// A keyboard player would lose time on the way to the board. A finger has no use for the ring.
if (isLive() && !matchMedia("(pointer: coarse)").matches) cursor().focus({ preventScroll: true });
