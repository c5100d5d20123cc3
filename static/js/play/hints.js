// Asks the server for hints and odds, and clears them when they are out of date.

import { messages } from "../shared/messages.js";
import { delayedNotice, showNotice } from "../shared/notice.js";
import { preference, setPreference } from "../shared/settings-dialog.js";
import { byId, game, on, status, updateCellLabel } from "./board.js";
import { scrollFrameTo } from "./board-size.js";
import { withStorage } from "./storage.js";
import { outbox } from "./switch-game.js";

const RETRY_MS = 1500;
const dialog = byId("confirm-hint");
const sayThinking = delayedNotice(messages.thinking);
const isPlaying = () => game().dataset.phase === "playing";
const oddsKey = () => `odds ${outbox.url}`;
const showsOdds = () => byId("show-odds").getAttribute("aria-pressed") === "true";

/** This is true if the board has changed since the last hint came. */
let isStale = false;
let wasAsked = false;
let isShown = false;
let afterConsent;
/** This many cells were open when the hint came. */
let openCells = 0;
const countOpen = () => byId("board").querySelectorAll("[data-state=open]").length;

/** The server sends a hint along with the odds. It stays hidden unless it was asked for. */
function hideReason(isHidden) {
  for (const id of ["hint", "board"]) byId(id).toggleAttribute("data-brief", isHidden);
}

function ask({ isBrief = true } = {}) {
  if (!isPlaying()) return;
  hideReason(isBrief);
  const last = outbox.items.at(-1);
  const isOnItsWay = last?.path === "hint" && Boolean(last.values.odds) === showsOdds();
  if (isOnItsWay) return;
  wasAsked = true;
  sayThinking(!isBrief || !isShown);
  outbox.add({ path: "hint", values: showsOdds() ? { odds: "on" } : {}, isDispensable: true });
}

function withConsent(kind, action) {
  if (!isPlaying()) return showNotice(messages.noHintNow);
  if ("unranked" in status() || !preference("askBeforeHints")) return action();
  afterConsent = action;
  for (const part of dialog.querySelectorAll("[data-for]")) part.hidden = part.dataset.for !== kind;
  byId("stop-asking").checked = false;
  dialog.showModal();
  dialog.querySelector(".primary").focus();
}

export const askHint = () => withConsent("hint", () => ask({ isBrief: false }));

export function toggleOdds() {
  if (showsOdds()) return dismiss();
  withConsent("odds", () => {
    switchOdds(true);
    // Don't hide a hint that the player is still waiting for.
    const isAwaited = outbox.items.some(({ path }) => path === "hint");
    ask({ isBrief: !isAwaited || "brief" in byId("hint").dataset });
  });
}

/** Switch the odds on or off, and remember that for this game in this tab. */
function switchOdds(isOn) {
  byId("show-odds").setAttribute("aria-pressed", isOn);
  withStorage("sessionStorage", (storage) =>
    isOn ? storage.setItem(oddsKey(), "on") : storage.removeItem(oddsKey()),
  );
}

function dismiss() {
  switchOdds(false);
  clear();
}

export function closeHint() {
  dismiss();
  byId("ask-hint").focus();
}

function clear() {
  if (!isShown) return;
  isShown = false;
  for (const cell of byId("board").querySelectorAll("[data-hint], [data-label], [data-odds]")) {
    for (const name of ["hint", "label", "sign", "odds", "estimate", "percent"])
      delete cell.dataset[name];
    updateCellLabel(cell);
  }
  byId("hint").replaceChildren();
  byId("hint").removeAttribute("tabindex");
}

dialog.addEventListener("submit", ({ submitter }) => {
  if (submitter.value !== "yes") return;
  if (byId("stop-asking").checked) setPreference("askBeforeHints", false);
  afterConsent();
});

on("answer", ({ detail: { path, values } }) => {
  if (path === "hint") {
    clear();
    // If the odds were switched on meanwhile, they still have to be fetched.
    [isShown, isStale, wasAsked] = [true, showsOdds() && !values.odds, false];
    openCells = null;
  } else {
    isStale ||= showsOdds();
  }
});

on("shown", ({ detail: { path, values } }) => {
  if (path !== "hint") return;
  byId("hint").tabIndex = 0; // A long hint scrolls, so keys must reach it.
  if (values.odds && !showsOdds()) return clear(); // The player switched them off meanwhile.
  if ("brief" in byId("hint").dataset) return;
  // The cell to open comes first, in case the marked cells don't all fit.
  const marked = (which) => byId("board").querySelectorAll(which);
  const cells = [...marked("[data-hint=safe], [data-hint=guess]"), ...marked("[data-hint]")];
  scrollFrameTo(cells);
  cells[0]?.scrollIntoView({ block: "nearest", inline: "nearest" });
});

on("game", () => {
  isShown = byId("hint").hasChildNodes();
  wasAsked = false;
  openCells = isShown ? countOpen() : null;
  isStale = Boolean(withStorage("sessionStorage", (storage) => storage.getItem(oddsKey())));
  byId("show-odds").setAttribute("aria-pressed", isStale);
});

on("update", () => {
  if (!outbox.items.some(({ path }) => path === "hint")) sayThinking(false);
  for (const id of ["ask-hint", "show-odds"]) byId(id).toggleAttribute("disabled", !isPlaying());
  if (status().state === "lost") hideReason(false); // The reason for a loss uses these marks.
  if (isShown) {
    // A hint stays until a cell is opened, so that the player can flag its mines.
    const open = countOpen();
    openCells ??= open;
    isStale ||= open !== openCells || !["ready", "playing"].includes(status().state);
    byId("hint").querySelector("proof-steps")?.draw?.();
  }
  if (!showsOdds() || !isPlaying()) {
    if (isStale) clear();
  } else if (outbox.items.length === 0 && wasAsked) {
    // The request failed. Old odds would mislead, so clear them and ask again.
    wasAsked = false;
    clear();
    setTimeout(() => showsOdds() && ask(), RETRY_MS);
  } else if (outbox.items.length === 0 && isStale) {
    ask();
  }
});
