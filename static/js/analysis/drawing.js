// Turns the mouse, taps and keys on the board into drawing, or into a question about a cell.

import { byId, cellAt, closestCell, game, gameArea, position } from "../play/board.js";
import { announce, announceNeighbours } from "../play/screen-reader.js";
import { analyse } from "./analyse.js";
import { drawCell, readCell, redo, undo } from "./position.js";

const KEYS = { h: "H", "?": "H", delete: "H", backspace: "H", f: "F", n: "N", ".": "." };

const tool = () => byId("tools").querySelector("[name=tool]:checked").value;
const isSigned = () => "signed" in game().dataset;
const explain = (cell) => analyse(position(cell).join(","));

/** While the mouse button is down, this holds what the stroke draws, and whether it has drawn. */
let stroke = null;
let typedMinus = false;

/** Return how a tool or a key writes a cell in the chosen variant. */
function spell(text, isNegative = byId("minus").checked) {
  if (!isSigned()) return { 0: ".", N: "F" }[text] ?? text;
  return isNegative && /[1-8]/.test(text) ? `-${text}` : text;
}

const useTool = (cell) => (tool() === "explain" ? explain(cell) : drawCell(cell, spell(tool())));

/** Draw a line to this cell, since a quick mouse skips some on its way. */
function continueStroke(cell) {
  const to = position(cell);
  const from = stroke.last ?? to;
  const length = Math.max(...to.map((end, axis) => Math.abs(end - from[axis])), 1);
  for (let step = 1; step <= length; step++) {
    const at = to.map((end, axis) => Math.round(from[axis] + ((end - from[axis]) * step) / length));
    if (drawCell(cellAt(...at), stroke.text, stroke)) stroke.continuesStroke = true;
  }
  stroke.last = to;
}

// A mouse draws as it is dragged. A finger draws with a tap, because dragging it scrolls the board.
gameArea.addEventListener("pointerdown", (event) => {
  const cell = closestCell(event.target);
  stroke = null;
  if (!cell || event.pointerType !== "mouse") return;
  if (event.button === 2) stroke = { text: readCell(cell) === "F" ? "H" : "F" };
  else if (event.button === 0 && tool() !== "explain") stroke = { text: spell(tool()) };
  if (stroke) continueStroke(cell);
});

gameArea.addEventListener("pointerover", ({ target, buttons }) => {
  if (!buttons) stroke = null;
  if (stroke && closestCell(target)) continueStroke(closestCell(target));
  else if (stroke) stroke.last = null;
});

gameArea.addEventListener("click", ({ target }) => {
  if (closestCell(target) && !stroke) useTool(closestCell(target));
  stroke = null;
});

gameArea.addEventListener("contextmenu", (event) => {
  if (closestCell(event.target)) event.preventDefault();
});

/** Do what a key means on this cell, and return whether it means anything. */
function pressKey(key, cell) {
  const wasMinus = typedMinus;
  typedMinus = key === "-" || (wasMinus && key === "shift");
  if (key === "enter") explain(cell);
  else if (key === " ") useTool(cell);
  else if (key === "a") announceNeighbours(cell);
  else if (key in KEYS || /^[0-8]$/.test(key)) {
    drawCell(cell, spell(KEYS[key] ?? key, wasMinus));
    announce(cell.getAttribute("aria-label"));
  } else return key === "-";
  return true;
}

document.addEventListener("keydown", (event) => {
  const [key, cell] = [event.key?.toLowerCase(), closestCell(event.target)];
  if (event.ctrlKey || event.metaKey) {
    if (!["z", "y"].includes(key) || event.target.closest("form")) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) redo();
    else undo();
  } else if (cell && !event.altKey && pressKey(key, cell)) event.preventDefault();
});

byId("undo").addEventListener("click", undo);
