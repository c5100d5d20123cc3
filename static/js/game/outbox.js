// One game's moves on their way to the server: in order, one request at a time, none lost.

import htmx from "../../vendor/htmx/htmx.esm.min.js";
import { explain, isRetryable, notify, withdraw } from "../notice.js";
import { emit, stage, status } from "./board.js";

const MAX_MOVES = 200;
const AWAY = "The server isn’t answering. Your moves are kept, and will be sent when it is back.";
const BUSY = "The server asks for a moment. Your moves are kept, and will be sent shortly.";

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function randomId() {
  const words = crypto.getRandomValues(new Uint32Array(3));
  return Array.from(words, (word) => word.toString(36)).join("");
}

export class Outbox {
  /** Settles when all that was added so far is answered. */
  drained = Promise.resolve();

  #waiting = [];
  #sending = [];
  #isBusy = false;
  #isShown = true;
  #startFields;
  // htmx throws an answer away if its source has left the page, so the source is our own.
  #source = document.body.appendChild(document.createElement("template"));

  /** A game without a `url` doesn't exist yet. Its first batch starts it, with `startFields`. */
  constructor(url, startFields) {
    this.url = url;
    this.#startFields = startFields;
  }

  /** All that has no answer yet. */
  get items() {
    return [...this.#sending, ...this.#waiting];
  }

  get moves() {
    return this.items.filter((item) => item.action);
  }

  /**
   * Add a move, `{action, x, y}`, or another request, `{path, method, values, isDispensable}`.
   * A dispensable one isn't sent again to a busy server, since moves would wait behind it.
   */
  add(item) {
    this.#waiting.push(item);
    if (!this.#isBusy) this.drained = this.#drain();
  }

  /** Its game has left the page. The rest is still delivered, but no answer is swapped in. */
  retire() {
    this.#isShown = false;
    this.drained.then(() => this.#source.remove());
  }

  async #drain() {
    this.#isBusy = true;
    try {
      while (this.#waiting.length) {
        const request = this.#next();
        if (request) await this.#deliver(request);
        this.#settle();
      }
    } finally {
      this.#isBusy = false;
    }
  }

  #next() {
    const other = this.#waiting.findIndex((item) => !item.action);
    const count = other === -1 ? MAX_MOVES : Math.min(MAX_MOVES, Math.max(1, other));
    this.#sending = this.#waiting.splice(0, count);
    const [first] = this.#sending;
    const since = this.#isShown ? status().moves : "";
    if (!first.action) {
      const url = `${this.url}/${first.path}`;
      return this.url && { ...first, url, values: { ...first.values, since } };
    }

    const moves = this.#sending.map(({ action, x, y }) => `${action}:${x},${y}`).join(" ");
    const values = { moves, batch: randomId(), since };
    return this.url
      ? { url: `${this.url}/moves`, values }
      : { url: stage.dataset.startUrl, values: { ...this.#startFields, ...values } };
  }

  async #deliver(request) {
    for (let delay = 250; ; delay = Math.min(2 * delay, 3000)) {
      const ctx = await this.#send(request);
      const code = ctx.text === undefined ? 0 : ctx.response.status;
      if (!isRetryable(code) || (code && request.isDispensable)) {
        withdraw(AWAY);
        withdraw(BUSY);
        if (code >= 400 && this.#isShown) notify(explain(ctx));
        return;
      }
      notify(code === 429 ? BUSY : AWAY, { lasting: true });
      const asked = 1000 * Number(ctx.response?.headers.get("Retry-After")) || 0;
      await sleep(Math.max(delay, Math.min(asked, 60_000)));
    }
  }

  async #send({ url, method = "POST", values }) {
    const source = this.#source;
    const listening = new AbortController();
    const listen = (name, listener) =>
      source.addEventListener(name, listener, { signal: listening.signal });
    let context = {};

    listen("htmx:error", (event) => event.stopPropagation());
    listen("htmx:after:request", (event) => {
      event.stopPropagation();
      context = event.detail.ctx;
      const isAccepted = context.response.status < 400;
      if (isAccepted) this.url ||= context.hx.pushurl;
      if (isAccepted && this.#isShown) this.#sending = [];
      else event.preventDefault();
    });
    await htmx.ajax(method, url, { source, target: source, swap: "none", values });
    listening.abort();
    return context;
  }

  /** After a refusal, what was drawn for its moves has to go. */
  #settle() {
    const wasRefused = this.#sending.length > 0;
    this.#sending = [];
    if (wasRefused && this.#isShown) emit("update");
  }
}
