// Holds the position that is being drawn, and its earlier states for Undo.

import { byId, on, position as placeOf, updateCellLabel } from "../play/board.js";
import { analyse, form } from "./analyse.js";

const FIELDS = ["mines", "negative", "variant"];
const STATES = { H: "covered", F: "flag", N: "negative-flag" };
const MAX_UNDO = 200;

const earlier = [];
const undone = [];
let current = readPage();
/** An answer must not overwrite this field, whose text hasn't been sent yet. */
let beingTyped = null;
/** Drawing would overwrite a typed position, so it waits until the server has read that. */
let isTextUnread = false;

/** Return a cell as it is written in a position's text. */
export function readCell({ dataset: { state, number = "." } }) {
  return Object.keys(STATES).find((letter) => STATES[letter] === state) ?? number;
}

function readPage() {
  const rows = [...byId("board").children].map((row) => [...row.children].map(readCell));
  return { rows, ...Object.fromEntries(FIELDS.map((name) => [name, form[name].value])) };
}

function remember() {
  earlier.splice(0, earlier.push(current) - MAX_UNDO);
  undone.length = 0;
}

function writeForm() {
  const { rows } = current;
  const text = rows.map((row) => row.join("")).join("\n");
  const values = { ...current, position: text, width: rows[0].length, height: rows.length };
  for (const name of [...FIELDS, "position", "width", "height"]) {
    if (form[name] !== beingTyped) form[name].value = values[name];
  }
  byId("undo").setAttribute("aria-disabled", earlier.length === 0);
}

function show(next) {
  current = next;
  beingTyped = null;
  writeForm();
  analyse();
}

/** Draw one cell, and return whether it changed. A whole stroke is undone at once. */
export function drawCell(cell, text, { continuesStroke = false } = {}) {
  const [x, y] = placeOf(cell);
  if (isTextUnread || [text, undefined].includes(current.rows[y]?.[x])) return false;
  if (!continuesStroke) remember();
  const rows = [...current.rows];
  rows[y] = rows[y].map((old, column) => (column === x ? text : old));

  for (const name of Object.keys(cell.dataset)) delete cell.dataset[name];
  cell.dataset.state = STATES[text] ?? "open";
  cell.textContent = /\d/.test(text) ? text : "";
  if (cell.textContent) cell.dataset.number = text;
  updateCellLabel(cell);
  show({ ...current, rows });
  return true;
}

function redraw(width, height, textAt) {
  const list = (length, item) => Array.from({ length }, (_, index) => item(index));
  remember();
  show({ ...current, rows: list(height, (y) => list(width, (x) => textAt(x, y) ?? "H")) });
}

export const resize = (width, height) => redraw(width, height, (x, y) => current.rows[y]?.[x]);
export const coverAll = () => redraw(current.rows[0].length, current.rows.length, () => "H");

function travel(from, to) {
  if (from.length === 0) return;
  to.push(current);
  show(from.pop());
}

export const undo = () => travel(earlier, undone);
export const redo = () => travel(undone, earlier);

// Take over what the server has read from a pasted text, a file or the form's fields.
on("update", () => {
  const shown = { ...readPage(), mines: byId("analysis").dataset.mines };
  if (JSON.stringify(shown) !== JSON.stringify(current)) remember();
  current = shown;
  writeForm();
});

for (const name of ["input", "change", "submit"]) {
  form.addEventListener(name, ({ target }) => {
    beingTyped = name === "input" ? target : null;
    isTextUnread ||= beingTyped === form.position;
  });
}

// Text that was typed and then deleted again brings no change event.
form.position.addEventListener("blur", () => {
  if (beingTyped === form.position)
    form.position.dispatchEvent(new Event("change", { bubbles: true }));
});

form.addEventListener("htmx:finally:request", () => {
  isTextUnread = beingTyped === form.position;
});
