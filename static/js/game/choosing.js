// The new-game form: what it shows follows what is chosen, and so does a board not yet played on.

import htmx from "../../vendor/htmx/htmx.esm.min.js";
import { byId, game, on, stage, status } from "./board.js";
import { adopt, outbox } from "./games.js";

const form = () => byId("new-game");
const isUntouched = () => status().moves === "0" && outbox.items.length === 0;

function showVariant() {
  for (const note of form().querySelectorAll("[data-variant]")) {
    note.hidden = note.dataset.variant !== byId("variant").value;
    if (note.hidden) continue;
    for (const [index, text] of note.dataset.levels.split("|").entries()) {
      byId("level").options[index].text = text;
    }
  }
}

function showDensity() {
  const [width, height, mines] = ["width", "height", "mines"].map((id) => Number(byId(id).value));
  const share = mines / (width * height);
  const isSane = share > 0 && share <= 1;
  byId("density").value = isSane ? `${(100 * share).toFixed(share < 0.001 ? 2 : 1)}% mines` : "";
}

/** Otherwise a first click would start a game that isn't the one in the form. */
function preview() {
  if (!isUntouched() || byId("level").value === "custom") return;
  const fields = [...new FormData(form())].filter(([name]) => !byId("custom").elements[name]);
  const url = `${form().dataset.previewUrl}?${new URLSearchParams(fields)}`;
  htmx.ajax("GET", url, { source: form(), target: game(), select: "#game", swap: "outerHTML" });
}

stage.addEventListener("change", ({ target }) => {
  if (!target.closest("#new-game .choices")) return;
  showVariant();
  preview();
});

stage.addEventListener("input", showDensity);
on("game", showDensity);

stage.addEventListener("htmx:before:swap", (event) => {
  if (event.detail.ctx.select === "#game" && !isUntouched()) event.preventDefault();
});

stage.addEventListener("htmx:after:settle", ({ target }) => {
  if (target.id === "custom") showDensity();
  if (target.id !== "game") return;
  history.replaceState(null, "", target.dataset.nextUrl);
  adopt();
});
