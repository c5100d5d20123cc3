// Handles the switch that makes a tap place a flag. Each tab remembers its setting.

import { byId, on } from "./board.js";
import { withStorage } from "./storage.js";

let isOn = false;

/** A hidden switch counts as off: the player could neither see the mode nor leave it. */
export const isFlagMode = () => isOn && isVisible(byId("flag-mode"));

const isVisible = (element) =>
  element.getClientRects().length > 0 && getComputedStyle(element).visibility === "visible";

const show = () => byId("flag-mode").setAttribute("aria-pressed", isOn);

/** Set the mode for now, without remembering it. */
export function setFlagMode(value) {
  isOn = value;
  show();
}

function load() {
  isOn = withStorage("sessionStorage", (storage) => storage.flagMode === "true") ?? isOn;
  show();
}

document.addEventListener("click", ({ target }) => {
  if (!target.closest?.("#flag-mode")) return;
  isOn = !isOn;
  show();
  withStorage("sessionStorage", (storage) => storage.setItem("flagMode", isOn));
});

on("game", show);
addEventListener("pageshow", ({ persisted }) => persisted && load());
load();
