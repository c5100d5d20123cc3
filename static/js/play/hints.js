// Asking for hints and odds, and taking them off the board when they are out of date.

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

/** Whether the board has changed since the last hint came, and whether another was asked for. */
let isStale = false;
let wasAsked = false;
let isShown = false;
let afterConsent;
/** How many cells were open when the hint came. */
let openCells = 0;
const countOpen = () => byId("board").querySelectorAll("[data-state=open]").length;

/** The odds come with a hint too, but its reason is shown only to a player who asks for it. */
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
    // A hint that is on its way keeps its reason.
    const isAwaited = outbox.items.some(({ path }) => path === "hint");
    ask({ isBrief: !isAwaited || "brief" in byId("hint").dataset });
  });
}

/** The tab remembers it for each game. */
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
    // If the odds were switched on meanwhile, they are still to come.
    [isShown, isStale, wasAsked] = [true, showsOdds() && !values.odds, false];
    openCells = null;
  } else {
    isStale ||= showsOdds();
  }
});

on("shown", ({ detail: { path, values } }) => {
  if (path !== "hint") return;
  byId("hint").tabIndex = 0; // On a phone a long one scrolls.
  if (values.odds && !showsOdds()) return clear(); // They were switched off while on their way.
  if ("brief" in byId("hint").dataset) return;
  // If they don't all fit, the cell to open stays in view.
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
  if (status().state === "lost") hideReason(false); // The verdict marks the board as a hint does.
  if (isShown) {
    // A hint outlasts marking, so that its mines can be flagged, and any move that opens nothing.
    const open = countOpen();
    openCells ??= open;
    isStale ||= open !== openCells || !["ready", "playing"].includes(status().state);
    byId("hint").querySelector("proof-walk")?.draw?.();
  }
  if (!showsOdds() || !isPlaying()) {
    if (isStale) clear();
  } else if (outbox.items.length === 0 && wasAsked) {
    // The server had no time for them, and old odds would mislead.
    wasAsked = false;
    clear();
    setTimeout(() => showsOdds() && ask(), RETRY_MS);
  } else if (outbox.items.length === 0 && isStale) {
    ask();
  }
});
