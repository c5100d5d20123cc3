// Showing one game's answers in the order of their moves, however they overtake each other.

import htmx from "../../vendor/htmx/htmx.esm.min.js";
import { emit, gameArea, status } from "./board.js";

export class ResponseQueue {
  #held = [];

  get hasGap() {
    return this.#held.length > 0;
  }

  /** `onTurn` is called just before the answer is shown, or dropped as outdated. */
  add({ headers, text }, asked, onReady) {
    const [from = 0, to = Infinity] = headers.get("Moves-Span")?.split("-").map(Number) ?? [];
    this.#held.push({ from, to, text, asked, onReady });
    for (let next = this.#takeNext(); next; next = this.#takeNext()) show(next);
  }

  /** For a game that has left the page. */
  drop() {
    for (const { onReady } of this.#held.splice(0)) onReady();
  }

  #takeNext() {
    const index = this.#held.findIndex(({ from }) => from <= Number(status().moves));
    return index === -1 ? null : this.#held.splice(index, 1)[0];
  }
}

/** With no settle delay, htmx has changed the page by the time `swap` returns. */
function show({ to, text, asked, onReady }) {
  onReady();
  if (to >= Number(status().moves)) {
    emit("answer", asked);
    htmx.swap({ text, sourceElement: gameArea, target: gameArea, swap: "none" });
  }
  emit("update");
  emit("shown", asked);
}
