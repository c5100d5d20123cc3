// The game page. Each module listens for what it needs.

import "./choosing.js";
import "./clicks.js";
import "./clock.js";
import "./counted.js";
import "./keyboard.js";
import "./mouse.js";
import "./patch.js";
import "./pause.js";
import "./side.js";
import "./tools.js";
import "./touch.js";
import { game, on } from "./board.js";
import { begin } from "./games.js";
import { shape } from "./layout.js";

on("game", () => shape(game()));
begin();
