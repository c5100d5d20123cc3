// One game's moves on their way to the server: sent at once, played in order, none lost.
//
// Each request carries all earlier batches that have no answer, and the server plays a batch only
// once. So it doesn't matter which requests arrive, in what order, or how often.

import { phrases } from "../shared/messages.js";
import { explain, isRetryable, notify, withdraw } from "../shared/notice.js";
import { emit, stage, status } from "./board.js";
import { Answers } from "./response-order.js";
import { forget, keep, newEntry, wasTaken } from "./saved-outbox.js";
import { backOff, request, sleep } from "./send-request.js";

const MAX_IN_FLIGHT = 4; // A browser has six connections.
const MAX_BATCHES = 8;
const MAX_MOVES = 200;
const GAP_MS = 300;
const AWAY = phrases.movesWaitForServer;
const BUSY = phrases.movesWaitAMoment;
const NO_PAUSE = phrases.pauseNeedsServer;

const asText = (moves) => moves.map(({ action, x, y }) => `${action}:${x},${y}`).join(" ");

export class Outbox {
  /** Batches and other requests, oldest first, until their answers are shown. */
  #entries;
  /** The requests that are out, each as `{entries, controller}`. */
  #flights = new Set();
  #answers = new Answers();
  #isFillingGap = false;
  #failures = 0;
  #isWaiting = false;
  #hasRefusedPause = false;
  /** After a refusal of several batches they go one by one, to find the one that was refused. */
  #isSifting = false;
  #isShown = true;
  #startFields;
  #onDrained = [];

  /**
   * A game without a `url` doesn't exist yet. Its first batch starts it, with `startFields`.
   * `entries` are those that an earlier page left unanswered.
   */
  constructor(url, startFields, entries = []) {
    this.url = url;
    this.#startFields = startFields;
    this.#entries = entries;
    queueMicrotask(() => this.#send());
  }

  /** The moves and other requests whose answers aren't shown yet. */
  get items() {
    return this.#entries.flatMap((entry) => entry.moves ?? entry);
  }

  get moves() {
    return this.#entries.flatMap((entry) => entry.moves ?? []);
  }

  /** Settles when all that was added is answered. */
  get drained() {
    return new Promise((resolve) =>
      this.#entries.length ? this.#onDrained.push(resolve) : resolve(),
    );
  }

  /**
   * Add a move, `{action, x, y}`, or another request, `{path, method, values, isDispensable}`.
   * A dispensable one isn't stored, nor sent again to a busy server: moves would wait behind it.
   */
  add(item) {
    let entry = this.#entries.at(-1);
    if (item.action && this.#hasRoom(entry)) {
      entry.moves.push(item);
    } else {
      entry = newEntry(item.action ? { moves: [item] } : item);
      this.#entries.push(entry);
    }
    this.#send();
    if (!entry.isDispensable) entry.isKept = keep(entry, this.#game());
  }

  /** A pause is made now or never: a late one would unrank the game and save no time. */
  addPause() {
    if (this.#failures > 0 && this.#entries.length > 0) this.#refusePause();
    else this.add({ path: "pause", isDispensable: true });
  }

  /** Its game has left the page. The rest is still delivered, but no answer is shown. */
  retire() {
    this.#isShown = false;
    this.#answers.drop();
    this.#send();
  }

  /** Send nothing until `promise` settles. */
  async waitFor(promise) {
    this.#isWaiting = true;
    await promise;
    this.#isWaiting = false;
    this.#send();
  }

  /** For a page that is closing. The entries stay in storage, since no answer will be read. */
  sendLast() {
    const entries = this.#nextEntries();
    if (entries.length && !entries[0].isDispensable)
      request({ ...this.#pack(entries), keepalive: true });
  }

  #game() {
    if (this.url) return { url: this.url };
    return { startFields: this.#startFields, firstId: this.#entries[0].id };
  }

  #keepAll() {
    for (const entry of this.#entries) {
      if (entry.isKept && wasTaken(entry)) entry.isSealed = true;
      if (!entry.isDispensable) keep(entry, this.#game());
    }
  }

  #hasRoom(entry) {
    if (!entry?.moves || entry.isSealed || entry.moves.length === MAX_MOVES) return false;
    // A reveal off the marked cell may be refused, and its whole batch with it.
    if (status().state === "ready" && stage.querySelector("[data-start]")) return false;
    return !(entry.isKept && wasTaken(entry));
  }

  /** What the next request would carry: the oldest batches, or one other request alone. */
  #nextEntries() {
    const [first, ...later] = this.#entries.filter((entry) => !entry.isDelivered);
    if (!first?.moves || this.#isSifting) return first ? [first] : [];
    const entries = [first];
    let moves = first.moves.length;
    for (const entry of later.slice(0, MAX_BATCHES - 1)) {
      moves += entry.moves?.length ?? Infinity;
      if (moves > MAX_MOVES) break;
      entries.push(entry);
    }
    return entries;
  }

  #send() {
    if (this.#entries.length === 0) for (const resolve of this.#onDrained.splice(0)) resolve();
    const entries = this.#nextEntries();
    const last = entries.at(-1);
    const flights = [...this.#flights];
    if (!last || this.#isWaiting || flights.some((each) => each.entries.includes(last))) return;
    if (last.moves) {
      // A first reveal can be slow to deal, and a second request would deal again.
      const isStarted = this.url && !(this.#isShown && status().state === "ready");
      if (flights.length < (isStarted ? MAX_IN_FLIGHT : 1)) this.#fly(entries);
    } else if (!this.url) {
      this.#remove(entries); // The game's first batch was refused.
      this.#send();
    } else if (last === this.#entries[0]) {
      this.#fly(entries);
    }
  }

  #pack(entries) {
    for (const entry of entries) entry.isSealed = true;
    const { id, moves, path, method, values } = entries.at(-1);
    const since = this.#isShown ? status().moves : "";
    if (!moves) return { url: `${this.url}/${path}`, method, values: { ...values, since } };
    const fields = { moves: asText(moves), batch: id, since };
    const earlier = entries.slice(0, -1).map((entry) => `${entry.id}=${asText(entry.moves)}`);
    if (earlier.length) fields.earlier = earlier.join(";");
    return this.url
      ? { url: `${this.url}/moves`, values: fields }
      : { url: stage.dataset.startUrl, values: { ...this.#startFields, ...fields } };
  }

  async #fly(entries) {
    const flight = { entries, controller: new AbortController() };
    this.#flights.add(flight);
    const answer = await request({ ...this.#pack(entries), signal: flight.controller.signal });
    if (!this.#flights.delete(flight)) return; // Another answer has made it needless.
    if (isRetryable(answer.status) && !(answer.status && entries[0].isDispensable)) {
      await this.#failed(answer);
    } else {
      this.#failures = 0;
      this.#hasRefusedPause = false;
      for (const text of [AWAY, BUSY, NO_PAUSE]) withdraw(text);
      if (answer.status < 400) this.#accepted(entries, answer);
      else this.#refused(entries, answer);
    }
    this.#send();
  }

  async #failed(answer) {
    this.#giveUpPause();
    if (this.#isWaiting) return;
    const reason = answer.status === 429 ? BUSY : AWAY;
    notify(this.#hasRefusedPause ? NO_PAUSE : reason, { lasting: true });
    await this.waitFor(backOff(this.#failures++, answer));
  }

  #giveUpPause() {
    const pause = this.#entries.find(({ path }) => path === "pause");
    if (!pause) return;
    this.#remove([pause]);
    if (!this.#isShown) return;
    if (pause.isSealed) this.catchUp(); // It was sent, so perhaps only its answer was lost.
    emit("update");
    this.#refusePause();
  }

  #refusePause() {
    this.#hasRefusedPause = true;
    notify(NO_PAUSE, { lasting: true });
  }

  #accepted(entries, answer) {
    for (const entry of entries) entry.isDelivered = true;
    if (!this.url) {
      this.url = answer.headers.get("HX-Push-Url");
      this.#keepAll();
      if (this.#isShown) emit("update"); // The page takes the address now: the answer may wait.
    }
    const asked = entries[0].moves ? { moves: entries.flatMap(({ moves }) => moves) } : entries[0];
    if (!this.#isShown) return this.#remove(entries);
    this.#answers.add(answer, asked, () => this.#remove(entries));
    if (this.#answers.hasGap && !this.#isFillingGap) this.#fillGap();
  }

  #refused(entries, answer) {
    this.#isSifting = entries.length > 1;
    if (this.#isSifting) return;
    this.#remove(entries);
    this.#keepAll();
    if (!this.#isShown) return;
    if (answer.headers.has("Game-Gone")) return location.replace(this.url); // That page says why.
    notify(explain({ response: answer, text: answer.text }));
    emit("refused");
    // The page may have been wrong about the game, as when another window has paused it.
    // After a 404 there is no board to ask for, and a second refusal would hide the first.
    const isThere = this.url && answer.status !== 404;
    const mayBeStale = isThere && answer.status < 500 && entries[0].path !== "board";
    if (mayBeStale) this.catchUp();
    emit("update");
  }

  /** Ask for the whole board. */
  catchUp() {
    if (this.#entries.at(-1)?.path === "board") return;
    this.add({ path: "board", method: "GET", isDispensable: true });
  }

  #remove(entries) {
    this.#entries = this.#entries.filter((entry) => !entries.includes(entry));
    if (this.#entries.length === 0) this.#isSifting = false;
    for (const entry of entries) forget(entry);
    for (const flight of this.#flights) {
      if (flight.entries.some((entry) => this.#entries.includes(entry))) continue;
      this.#flights.delete(flight);
      flight.controller.abort();
    }
  }

  /** An answer is missing. If its request is still out, it gets a moment to come. */
  async #fillGap() {
    this.#isFillingGap = true;
    if (this.#flights.size) await sleep(GAP_MS);
    for (let failures = 0; this.#answers.hasGap; failures++) {
      const answer = await request({ url: `${this.url}/board`, method: "GET" });
      if (!this.#isShown) return;
      if (answer.status === 200) this.#answers.add(answer, {}, () => {});
      else if (isRetryable(answer.status)) await backOff(failures, answer);
      else this.#answers.drop();
    }
    this.#isFillingGap = false;
    this.#send();
  }
}
