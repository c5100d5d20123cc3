// Shows the 3BV, the clicks and the 3BV/s after any move, from the counts that the server listed.

import { byId } from "../play/board.js";
import { moveAt } from "./read-moves.js";

const [cleared, clicks] = ["bbbv", "clicks"].map((name) =>
  ["0", ...byId("running").dataset[name].split(" ")].map(Number),
);
const twoDecimals = new Intl.NumberFormat(document.documentElement.lang, {
  minimumFractionDigits: 2,
  maximumFractionDigits: 2,
  useGrouping: false,
});

export function showFiguresAfter(count) {
  const ms = moveAt(count)?.ms;
  byId("running-bbbv").textContent = cleared[count];
  byId("running-clicks").textContent = clicks[count];
  byId("running-speed").textContent = ms ? twoDecimals.format((cleared[count] * 1000) / ms) : "–";
}
