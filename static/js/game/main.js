// The game page. Each module listens for what it needs.

import "./choosing.js";
import "./clicks.js";
import "./clock.js";
import "./counted.js";
import "./mouse.js";
import "./patch.js";
import "./side.js";
import "./tools.js";
import "./touch.js";
import { phrases } from "../phrases.js";
import { byId, game, on } from "./board.js";
import { cursor } from "./cursor.js";
import { begin, outbox, restart } from "./games.js";
import { askHint, toggleOdds } from "./hints.js";
import { COMMANDS } from "./keyboard.js";
import { shape } from "./layout.js";
import { togglePause } from "./pause.js";
import { useOutbox } from "./pending.js";
import { say, sayStatus } from "./speech.js";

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
