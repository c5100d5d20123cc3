// Starts the analysis board, and handles the form beside it.

import "../play/highlight-neighbours.js";
import "../play/keyboard-focus.js";
import "../play/swap-cells.js";
import "./drawing.js";
import { byId, emit, game, on } from "../play/board.js";
import { scrollFrameTo, setBoardSize } from "../play/board-size.js";
import { analyse, form } from "./analyse.js";
import { coverAll, resize } from "./position.js";

let hasSetMines = false;

/** Analyse the form's position, and then show the board, which on a phone is above the form. */
async function open() {
  await analyse();
  const shown = byId("position-error").hasChildNodes() ? byId("position-error") : byId("frame");
  shown.scrollIntoView({ block: "nearest" });
}

/** Open the position in a link, and return whether there is one. A long one follows a #. */
function openLink(link) {
  const fields = new URLSearchParams(link.match(/^\S*[?#](position=\S+)$/)?.[1]);
  if (!fields.has("position")) return false;
  for (const name of ["position", "mines", "negative"]) form[name].value = fields.get(name) ?? "";
  form.variant.value = fields.get("variant") ?? "classic";
  byId("tools").querySelector("[value=explain]").checked = true;
  open();
  return true;
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  open();
});

form.addEventListener("change", ({ target }) => {
  const sides = [byId("width"), byId("height")];
  hasSetMines ||= target === form.mines;
  if (target === form.file) open();
  else if (!sides.includes(target)) analyse();
  else if (target.reportValidity()) resize(...sides.map((side) => side.valueAsNumber));
});

// Pasting several rows replaces the position, wherever the focus is.
document.addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text").trim();
  const rows = text.split(/[\r\n/]+/).length;
  if (rows === 1) return;
  event.preventDefault();
  if (openLink(text)) return;
  // The old total would be taken for that of a board of another size, so the server must ask.
  if (!hasSetMines && rows !== Number(game().dataset.height)) form.mines.value = "";
  form.position.value = text;
  form.requestSubmit();
});

byId("clear").addEventListener("click", coverAll);
game().addEventListener("click", ({ target }) => {
  if (!target.closest("#show-all")) return;
  byId("board").querySelector("[tabindex='0']").focus({ preventScroll: true });
  analyse();
});

on("game", () => {
  const marked = (hint) => [...byId("board").querySelectorAll(`[data-hint=${hint}]`)];
  scrollFrameTo(["guess", "reason", "safe"].flatMap(marked).slice(0, 100));
});

setBoardSize(game());
emit("game");
addEventListener("hashchange", () => openLink(location.hash));
openLink(location.hash);
