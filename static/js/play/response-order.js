// Shows a game's responses in the order of their moves, whatever order they arrive in.

import htmx from "../../vendor/htmx/htmx.esm.min.js";
import { emit, gameArea, status } from "./board.js";

export class ResponseQueue {
  #held = [];

  get hasGap() {
    return this.#held.length > 0;
  }

  /** Queue a response. `onReady` is called just before it is shown, or dropped as outdated. */
  add({ headers, text }, asked, onReady) {
    const [from = 0, to = Infinity] = headers.get("Moves-Span")?.split("-").map(Number) ?? [];
    this.#held.push({ from, to, text, asked, onReady });
    for (let next = this.#takeNext(); next; next = this.#takeNext()) show(next);
  }

  /** Discard the queued responses, because their game has left the page. */
  drop() {
    for (const { onReady } of this.#held.splice(0)) onReady();
  }

  #takeNext() {
    const index = this.#held.findIndex(({ from }) => from <= Number(status().moves));
    return index === -1 ? null : this.#held.splice(index, 1)[0];
  }
}

/** Swap a response in. That is synchronous, because base.html sets no settle delay. */
function show({ to, text, asked, onReady }) {
  onReady();
  if (to >= Number(status().moves)) {
    emit("answer", asked);
    htmx.swap({ text, sourceElement: gameArea, target: gameArea, swap: "none" });
  }
  emit("update");
  emit("shown", asked);
}
