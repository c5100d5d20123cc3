// Makes announcements for screen readers. The server words those about moves.

import { formatMessage, messages } from "../shared/messages.js";
import { showNotice } from "../shared/notice.js";
import { byId, describeCell, neighbours, on, position, toScreenAxes } from "./board.js";

export function announce(text) {
  byId("announce").replaceChildren(text);
}

export function announceNeighbours(cell) {
  const [x, y] = position(cell);
  const readings = neighbours(cell).map((other) => {
    const [otherX, otherY] = position(other);
    const step = toScreenAxes([otherX - x, otherY - y]);
    return formatMessage(messages.neighbours[step], { what: describeCell(other) });
  });
  if (readings.length === 0) return announce(messages.noNeighbours);
  announce(readings.reduce((first, next) => formatMessage(messages.series, { first, next })));
}

export function announceStatus() {
  const [seconds, flags, negative] = ["clock", "flags-left", "negative-flags-left"].map(
    (id) => byId(id)?.textContent,
  );
  announce(
    formatMessage(negative ? messages.statusWithNegative : messages.status, {
      seconds,
      flags,
      negative,
    }),
  );
}

// Move the reason why a move did nothing to the notice, where it is both seen and read out.
on("update", () => {
  const reason = byId("announce").querySelector("[data-reason]");
  if (!reason) return;
  reason.remove();
  showNotice(reason.textContent);
});
