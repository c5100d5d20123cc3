// Starts the analysis board, and handles the form beside it.

import "../play/highlight-neighbours.js";
import "../play/keyboard-focus.js";
import "../play/swap-cells.js";
import "./drawing.js";
import { byId, emit, game } from "../play/board.js";
import { setBoardSize } from "../play/board-size.js";
import { analyse, form } from "./analyse.js";
import { coverAll, resize } from "./position.js";

form.addEventListener("submit", (event) => {
  event.preventDefault();
  analyse();
});

form.addEventListener("change", ({ target }) => {
  const sides = [byId("width"), byId("height")];
  if (!sides.includes(target)) analyse();
  else if (target.reportValidity()) resize(...sides.map((side) => side.valueAsNumber));
});

// The text is in the field only after the paste event.
form.position.addEventListener("input", ({ inputType }) => {
  if (inputType === "insertFromPaste") analyse();
});

byId("clear").addEventListener("click", coverAll);
game().addEventListener("click", ({ target }) => {
  if (!target.closest("#show-all")) return;
  byId("board").querySelector("[tabindex='0']").focus({ preventScroll: true });
  analyse();
});

/** Open a position that was too long for the query, and so stands after the # of its link. */
function openLongLink() {
  const fields = new URLSearchParams(location.hash.slice(1));
  if (!fields.has("position")) return;
  for (const name of ["position", "mines", "negative", "variant"]) {
    form[name].value = fields.get(name) ?? "";
  }
  byId("tools").querySelector("[value=explain]").checked = true;
  analyse();
}

setBoardSize(game());
emit("game");
addEventListener("hashchange", openLongLink);
openLongLink();
