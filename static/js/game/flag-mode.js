// The switch that makes a tap mark. It lasts as long as the tab.

import { byId, on } from "./board.js";

let isOn = false;

/** A hidden switch counts as off: the player could neither see the mode nor leave it. */
export const isFlagMode = () => isOn && byId("flag-mode").getClientRects().length > 0;

const show = () => byId("flag-mode").setAttribute("aria-pressed", isOn);

function load() {
  try {
    isOn = sessionStorage.flagMode === "true";
  } catch {
    // Without storage, it lasts as long as the page.
  }
  show();
}

document.addEventListener("click", ({ target }) => {
  if (!target.closest?.("#flag-mode")) return;
  isOn = !isOn;
  show();
  try {
    sessionStorage.flagMode = isOn;
  } catch {
    // As above.
  }
});

on("game", show);
addEventListener("pageshow", ({ persisted }) => persisted && load());
load();
