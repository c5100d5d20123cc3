// Turns the board on the page into an unplayed one, without asking the server.

import { allCells, byId, game, setCellState, status } from "./board.js";

export function resetBoard() {
  const { mines, nextStart, nextUnranked, nextSource, nextLabel } = game().dataset;
  allCells().forEach((cell, index) => {
    coverCell(cell, String(index) === nextStart);
  });

  for (const name of Object.keys(status())) delete status()[name];
  Object.assign(status(), { state: "ready", moves: 0, clockMs: 0 });
  if (nextUnranked) status().unranked = nextUnranked;

  document.querySelectorAll("[id$=flags-left]").forEach((counter, sign) => {
    delete counter.dataset.served;
    counter.textContent = JSON.parse(mines)[sign];
  });
  byId("result").replaceChildren();
  byId("hint").replaceChildren();
  byId("hint").removeAttribute("tabindex");
  byId("label").textContent = nextLabel;
  Object.assign(game().dataset, { url: "", source: nextSource, leavingNote: "" });
}

function coverCell(cell, isStart) {
  const names = Object.keys(cell.dataset).filter((name) => name !== "state");
  if (cell.dataset.state === "covered" && names.length === 0 && !isStart) return;
  for (const name of names) delete cell.dataset[name];
  cell.toggleAttribute("data-start", isStart);
  cell.replaceChildren();
  setCellState(cell, "covered");
}
