// Draws the board after any move, from the changes that the server listed for each.

import {
  allCells,
  attributeSetter,
  byId,
  cellLabel,
  game,
  position,
  status,
} from "../play/board.js";
import { moveAt, moves, total } from "./read-moves.js";

const cells = [...allCells()];
const points = attributeSetter("data-counted");
const looks = new Map(
  [...byId("looks").content.children].map((look) => [Number(look.dataset.symbol), look]),
);
const covered = Number(byId("looks").dataset.covered);

/** These are the symbols on the board. It starts empty, so that every cell is drawn once. */
let drawn = [];
let marked = [];

function symbolsAfter(count) {
  const symbols = new Uint8Array(cells.length).fill(covered);
  for (const { changes } of moves.slice(0, count)) {
    for (let at = 0; at < changes.length; at += 2) symbols[changes[at]] = changes[at + 1];
  }
  return symbols;
}

function drawCell(cell, symbol) {
  const { dataset, firstElementChild: model } = looks.get(symbol);
  for (const name of Object.keys(cell.dataset)) delete cell.dataset[name];
  Object.assign(cell.dataset, model.dataset);
  cell.textContent = model.textContent;
  cell.role ??= "gridcell"; // The server leaves it out on large boards.
  cell.setAttribute("aria-label", cellLabel(dataset.words, ...position(cell)));
}

function drawStatus(count) {
  const { ms, flags } = moveAt(count) ?? { ms: 0, flags: JSON.parse(game().dataset.mines) };
  const state = count === total ? game().dataset.end : count ? "playing" : "ready";
  Object.assign(status(), { state, moves: count });
  document.querySelectorAll("[id$=flags-left]").forEach((counter, sign) => {
    counter.textContent = flags[sign];
  });
  byId("clock").textContent = Math.floor(ms / 1000);
  byId("clock").style.setProperty("--length", byId("clock").textContent.length);
}

/**
 * Draw the board after `count` moves, and return the cell that is highlighted. That is the last
 * move's cell, or the next move's if the review gives `marks` for it.
 */
export function drawBoardAfter(count, marks) {
  const symbols = symbolsAfter(count);
  symbols.forEach((symbol, index) => {
    if (symbol !== drawn[index]) drawCell(cells[index], symbol);
  });
  drawn = symbols;
  drawStatus(count);

  for (const index of marked) delete cells[index].dataset.hint;
  marked = Object.keys(marks ?? {});
  for (const [index, mark] of Object.entries(marks ?? {})) cells[index].dataset.hint = mark;
  const move = moveAt(marks ? count + 1 : count);
  points(move ? [cells[move.cell]] : []);
  return move && cells[move.cell];
}
