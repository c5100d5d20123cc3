// A board that hasn't been played on follows the new-game form.

import htmx from "../../vendor/htmx/htmx.esm.min.js";
import { byId, game, on, stage, status } from "./board.js";
import { adopt, outbox } from "./games.js";

const form = () => byId("new-game");
const isUntouched = () => status().moves === "0" && outbox.items.length === 0;

function showDensity() {
  const [width, height, mines] = ["width", "height", "mines"].map((id) => Number(byId(id).value));
  const share = mines / (width * height);
  const isSane = share > 0 && share <= 1;
  byId("density").value = isSane ? `${(100 * share).toFixed(share < 0.001 ? 2 : 1)}% mines` : "";
}

let previews = 0;

/** Otherwise a first click would start a game that isn't the one in the form. */
async function preview() {
  if (!isUntouched() || !("isChanged" in form().dataset)) return;
  const [board, number] = [game(), ++previews];
  const isUsed = ([name]) => byId("level").value === "custom" || !byId("custom").elements[name];
  const fields = new URLSearchParams([...new FormData(form())].filter(isUsed));
  const swap = { source: form(), target: board, select: "#game", swap: "outerHTML" };
  board.setAttribute("aria-busy", true); // It takes no move meanwhile.
  await htmx.ajax("GET", `${form().dataset.previewUrl}?${fields}`, swap);
  if (number === previews) board.removeAttribute("aria-busy");
}

stage.addEventListener("change", ({ target }) => {
  if (!form().contains(target)) return;
  form().dataset.isChanged = "";
  if (target.closest(".choices")) preview();
});

stage.addEventListener("input", showDensity);
on("game", showDensity);
on("game", preview); // The face has covered the board, but the form asks for another.

stage.addEventListener("htmx:after:settle", ({ target }) => {
  if (target.id === "custom") showDensity();
  if (target.id !== "game") return;
  delete form().dataset.isChanged;
  history.replaceState(null, "", target.dataset.nextUrl);
  adopt();
});
