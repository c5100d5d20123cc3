// The game page. Each module listens for what it needs.

import "./new-game-form.js";
import "./synthetic-clicks.js";
import "./timer.js";
import "./highlight-neighbours.js";
import "./mouse.js";
import "./swap-cells.js";
import "./side-panel.js";
import "./toolbar.js";
import "./touch.js";
import { phrases } from "../shared/messages.js";
import { byId, game, on } from "./board.js";
import { shape } from "./board-size.js";
import { askHint, toggleOdds } from "./hints.js";
import { COMMANDS } from "./keyboard.js";
import { cursor } from "./keyboard-focus.js";
import { togglePause } from "./pause.js";
import { useOutbox } from "./pending-moves.js";
import { say, sayStatus } from "./screen-reader.js";
import { begin, outbox, restart } from "./switch-game.js";

function newGame() {
  restart();
  cursor().focus({ preventScroll: true });
  say(phrases.newGame);
}

Object.assign(COMMANDS, {
  t: sayStatus,
  h: askHint,
  o: toggleOdds,
  p: togglePause,
  n: newGame,
  "?": () => byId("keys").showModal(),
});
useOutbox(() => outbox);
on("game", () => shape(game()));
begin();
