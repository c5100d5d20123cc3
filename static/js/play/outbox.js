// Sends one game's moves to the server, at once and without losing any.
//
// Each request repeats all earlier batches that are still unanswered, and the server plays a batch
// only once. So it doesn't matter which requests arrive, in what order, or how often.

import { messages } from "../shared/messages.js";
import { describeFailure, hideNotice, isRetryable, showNotice } from "../shared/notice.js";
import { emit, gameArea, status } from "./board.js";
import { ResponseQueue } from "./response-order.js";
import {
  deleteEntry,
  newEntry,
  saveAnswered,
  saveEntry,
  wasSentElsewhere,
} from "./saved-outbox.js";
import { backOff, sendRequest, sleep } from "./send-request.js";

const MAX_IN_FLIGHT = 4; // A browser opens at most six connections to a host.
const MAX_BATCHES = 8;
const MAX_MOVES = 200;
const GAP_MS = 300;
const AWAY = messages.movesWaitForServer;
const BUSY = messages.movesWaitAMoment;
const NO_PAUSE = messages.pauseNeedsServer;

const asText = (moves) => moves.map(({ action, x, y }) => `${action}:${x},${y}`).join(" ");

export class Outbox {
  /** These batches of moves and other requests wait for their responses, oldest first. */
  #entries;
  /** Each request in flight is kept as `{entries, controller}`. */
  #inFlight = new Set();
  #responses = new ResponseQueue();
  #isFillingGap = false;
  #failures = 0;
  #isWaiting = false;
  #hasRefusedPause = false;
  /** After several batches are refused together, they go one by one to find the bad one. */
  #sendsOneByOne = false;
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

  /** Return the moves and other requests whose responses aren't shown yet. */
  get items() {
    return this.#entries.flatMap((entry) => entry.moves ?? entry);
  }

  get moves() {
    return this.#entries.flatMap((entry) => entry.moves ?? []);
  }

  /** Return a promise that resolves when every entry has been answered. */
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
    if (!entry.isDispensable) entry.isSaved = saveEntry(entry, this.#game());
  }

  /** Ask for a pause, unless the server is down: a late pause would only unrank the game. */
  addPause() {
    if (this.#failures > 0 && this.#entries.length > 0) this.#refusePause();
    else this.add({ path: "pause", isDispensable: true });
  }

  /** Stop showing responses, as the game has left the page. The rest is still sent. */
  retire() {
    this.#isShown = false;
    this.#responses.drop();
    this.#send();
  }

  /** Send nothing until `promise` settles. */
  async waitFor(promise) {
    this.#isWaiting = true;
    await promise;
    this.#isWaiting = false;
    this.#send();
  }

  /** Send one last request as the page closes. Its entries stay in storage, unanswered. */
  sendLast() {
    const entries = this.#nextEntries();
    if (entries.length && !entries[0].isDispensable)
      sendRequest({ ...this.#buildRequest(entries), keepalive: true });
  }

  #game() {
    if (this.url) return { url: this.url };
    return { startFields: this.#startFields, firstId: this.#entries[0].id };
  }

  #saveAll() {
    for (const entry of this.#entries) {
      if (entry.isSaved && wasSentElsewhere(entry)) entry.isSealed = true;
      if (!entry.isDispensable) saveEntry(entry, this.#game());
    }
  }

  #hasRoom(entry) {
    if (!entry?.moves || entry.isSealed || entry.moves.length === MAX_MOVES) return false;
    // A first reveal that misses the marked cell is refused with its whole batch.
    if (status().state === "ready" && gameArea.querySelector("[data-start]")) return false;
    return !(entry.isSaved && wasSentElsewhere(entry));
  }

  /** Return what the next request carries: the oldest batches, or one other request. */
  #nextEntries() {
    const [first, ...later] = this.#entries.filter((entry) => !entry.isDelivered);
    if (!first?.moves || this.#sendsOneByOne) return first ? [first] : [];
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
    const flights = [...this.#inFlight];
    if (!last || this.#isWaiting || flights.some((each) => each.entries.includes(last))) return;
    if (last.moves) {
      // Until the mines are laid, send one request at a time, or each would lay them.
      const isStarted = this.url && !(this.#isShown && status().state === "ready");
      if (flights.length < (isStarted ? MAX_IN_FLIGHT : 1)) this.#sendEntries(entries);
    } else if (!this.url) {
      this.#remove(entries); // The game's first batch was refused.
      this.#send();
    } else if (last === this.#entries[0]) {
      this.#sendEntries(entries);
    }
  }

  #buildRequest(entries) {
    for (const entry of entries) entry.isSealed = true;
    const { id, moves, path, method, values } = entries.at(-1);
    const since = this.#isShown ? status().moves : "";
    if (!moves) return { url: `${this.url}/${path}`, method, values: { ...values, since } };
    const fields = { moves: asText(moves), batch: id, since };
    const earlier = entries.slice(0, -1).map((entry) => `${entry.id}=${asText(entry.moves)}`);
    if (earlier.length) fields.earlier = earlier.join(";");
    return this.url
      ? { url: `${this.url}/moves`, values: fields }
      : { url: gameArea.dataset.startUrl, values: { ...this.#startFields, ...fields } };
  }

  async #sendEntries(entries) {
    const flight = { entries, controller: new AbortController() };
    this.#inFlight.add(flight);
    const answer = await sendRequest({
      ...this.#buildRequest(entries),
      signal: flight.controller.signal,
    });
    if (!this.#inFlight.delete(flight)) return; // A later response covered these entries.
    if (isRetryable(answer.status) && !(answer.status && entries[0].isDispensable)) {
      await this.#failed(answer);
    } else {
      this.#failures = 0;
      this.#hasRefusedPause = false;
      for (const text of [AWAY, BUSY, NO_PAUSE]) hideNotice(text);
      if (answer.status < 400) this.#accepted(entries, answer);
      else this.#refused(entries, answer);
    }
    this.#send();
  }

  async #failed(answer) {
    this.#giveUpPause();
    if (this.#isWaiting) return;
    const reason = answer.status === 429 ? BUSY : AWAY;
    showNotice(this.#hasRefusedPause ? NO_PAUSE : reason, { lasting: true });
    await this.waitFor(backOff(this.#failures++, answer));
  }

  #giveUpPause() {
    const pause = this.#entries.find(({ path }) => path === "pause");
    if (!pause) return;
    this.#remove([pause]);
    if (!this.#isShown) return;
    if (pause.isSealed) this.catchUp(); // The server may have paused after all.
    emit("update");
    this.#refusePause();
  }

  #refusePause() {
    this.#hasRefusedPause = true;
    showNotice(NO_PAUSE, { lasting: true });
  }

  #accepted(entries, answer) {
    const moveCount = Number(answer.headers.get("Moves-Span")?.split("-")[1]);
    for (const entry of entries) Object.assign(entry, { isDelivered: true, moveCount });
    if (!this.url) {
      this.url = answer.headers.get("HX-Push-Url");
      this.#saveAll();
      if (this.#isShown) emit("update"); // Show the URL now, as the response may wait.
    }
    const asked = entries[0].moves ? { moves: entries.flatMap(({ moves }) => moves) } : entries[0];
    if (!this.#isShown) return this.#remove(entries);
    this.#responses.add(answer, asked, () => this.#remove(entries));
    if (this.#responses.hasGap && !this.#isFillingGap) this.#fillGap();
  }

  #refused(entries, answer) {
    this.#sendsOneByOne = entries.length > 1;
    if (this.#sendsOneByOne) return;
    this.#remove(entries);
    this.#saveAll();
    if (!this.#isShown) return;
    // The game's own URL shows an error page that says why the game is gone.
    if (answer.headers.has("Game-Gone")) return location.replace(this.url);
    showNotice(describeFailure({ response: answer, text: answer.text }));
    emit("refused");
    // The page may be out of date, as when another window has paused the game, so fetch the board.
    // After a 404 there is no board to fetch.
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
    const removed = this.#entries.filter((entry) => entries.includes(entry));
    saveAnswered(removed, this.url);
    this.#entries = this.#entries.filter((entry) => !entries.includes(entry));
    if (this.#entries.length === 0) this.#sendsOneByOne = false;
    for (const entry of entries) deleteEntry(entry);
    for (const flight of this.#inFlight) {
      if (flight.entries.some((entry) => this.#entries.includes(entry))) continue;
      this.#inFlight.delete(flight);
      flight.controller.abort();
    }
  }

  /** Fetch the whole board if a response is missing and doesn't come shortly. */
  async #fillGap() {
    this.#isFillingGap = true;
    if (this.#inFlight.size) await sleep(GAP_MS);
    for (let failures = 0; this.#responses.hasGap; failures++) {
      const answer = await sendRequest({ url: `${this.url}/board`, method: "GET" });
      if (!this.#isShown) return;
      if (answer.status === 200) this.#responses.add(answer, {}, () => {});
      else if (isRetryable(answer.status)) await backOff(failures, answer);
      else this.#responses.drop();
    }
    this.#isFillingGap = false;
    this.#send();
  }
}
