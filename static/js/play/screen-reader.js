// What the page reads out on request. What a move did comes from the server.

import { fill, phrases } from "../shared/messages.js";
import { notify } from "../shared/notice.js";
import { byId, neighbours, on, onScreen, position, wordsFor } from "./board.js";

export function say(text) {
  byId("announce").replaceChildren(text);
}

export function sayNeighbours(cell) {
  const [x, y] = position(cell);
  const readings = neighbours(cell).map((other) => {
    const [otherX, otherY] = position(other);
    const step = onScreen([otherX - x, otherY - y]);
    return fill(phrases.neighbours[step], { what: wordsFor(other) });
  });
  if (readings.length === 0) return say(phrases.noNeighbours);
  say(readings.reduce((first, next) => fill(phrases.series, { first, next })));
}

export function sayStatus() {
  const [seconds, flags, negative] = ["clock", "flags-left", "negative-flags-left"].map(
    (id) => byId(id)?.textContent,
  );
  say(fill(negative ? phrases.statusWithNegative : phrases.status, { seconds, flags, negative }));
}

// A reason is for the eye too. The notice is a live region itself, so the reason moves there.
on("update", () => {
  const reason = byId("announce").querySelector("[data-reason]");
  if (!reason) return;
  reason.remove();
  notify(reason.textContent);
});
