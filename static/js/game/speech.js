// What the page reads out on request. What a move did comes from the server.

import { notify } from "../notice.js";
import { byId, neighbours, on, onScreen, position } from "./board.js";

export function say(text) {
  byId("announce").replaceChildren(text);
}

function way(distance, less, more) {
  if (distance === 0) return "";
  const name = distance < 0 ? less : more;
  return Math.abs(distance) === 1 ? name : `${Math.abs(distance)} ${name}`;
}

export function sayNeighbours(cell) {
  const [x, y] = position(cell);
  const parts = neighbours(cell).map((other) => {
    const [otherX, otherY] = position(other);
    const [across, down] = onScreen([otherX - x, otherY - y]);
    const where = `${way(down, "up", "down")} ${way(across, "left", "right")}`.trim();
    return `${where}: ${other.getAttribute("aria-label").split(",")[0]}`;
  });
  say(parts.join("; ") || "no neighbours");
}

export function sayStatus() {
  const readings = [...byId("status").children].reverse();
  say(readings.map((each) => `${each.getAttribute("aria-label")}: ${each.textContent}`).join(". "));
}

// A reason is for the eye too. The notice is a live region itself, so the reason moves there.
on("update", () => {
  const reason = byId("announce").querySelector("[data-reason]");
  if (!reason) return;
  reason.remove();
  notify(reason.textContent);
});
