// Handles the buttons for a hint, the odds and the result.

import { byId, gameArea } from "./board.js";
import { askHint, closeHint, toggleOdds } from "./hints.js";

const showResult = () => byId("result").focus();
const BUTTONS = {
  "ask-hint": askHint,
  "close-hint": closeHint,
  "show-odds": toggleOdds,
  "to-result": showResult,
};

gameArea.addEventListener("click", ({ target }) => BUTTONS[target.closest("button")?.id]?.());
