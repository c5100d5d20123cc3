// Starts the game page. Each imported module adds its own event listeners.

import "./new-game-form.js";
import "./synthetic-clicks.js";
import "./timer.js";
import "./highlight-neighbours.js";
import "./mouse.js";
import "./swap-cells.js";
import "./side-panel.js";
import "./toolbar.js";
import "./touch.js";
import { messages } from "../shared/messages.js";
import { byId, game, on } from "./board.js";
import { setBoardSize } from "./board-size.js";
import { askHint, toggleOdds } from "./hints.js";
import { COMMANDS } from "./keyboard.js";
import { cursorCell } from "./keyboard-focus.js";
import { togglePause } from "./pause.js";
import { useOutbox } from "./pending-moves.js";
import { announce, announceStatus } from "./screen-reader.js";
import { outbox, restart, startPage } from "./switch-game.js";

function newGame() {
  restart();
  cursorCell().focus({ preventScroll: true });
  game().querySelector(".game-window").scrollIntoView({ block: "nearest" });
  announce(messages.newGame);
}

Object.assign(COMMANDS, {
  t: announceStatus,
  h: askHint,
  o: toggleOdds,
  p: togglePause,
  n: newGame,
  "?": () => byId("keys").showModal(),
});
useOutbox(() => outbox);
on("game", () => setBoardSize(game()));
startPage();
