// The buttons beside the board.

import { byId, game, on, stage } from "./board.js";
import { askHint, toggleOdds } from "./hints.js";

function showResult() {
  game().toggleAttribute("data-seen", true);
  byId("result").focus();
}

const BUTTONS = { "ask-hint": askHint, "show-odds": toggleOdds, "to-result": showResult };

stage.addEventListener("click", ({ target }) => BUTTONS[target.closest("button")?.id]?.());

on("game", () => game().removeAttribute("data-seen"));
