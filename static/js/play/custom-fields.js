// What stands beside the custom fields: the share of mines, and what is wrong with each.

import { fill, phrases } from "../shared/messages.js";
import { byId, game, on, stage } from "./board.js";

const fields = () => ["width", "height", "mines"].map(byId);
const faultOf = (field, page = document) => page.getElementById(`${field.id}-fault`);

export const hasFaults = () => fields().some((field) => faultOf(field));

/**
 * Take over the faults in the server's `html`. Swapping the fields would disturb the typing.
 * A field doesn't turn red while it is typed in, since 2 may be the start of 20.
 */
export function showFaults(html, { isTyping = false } = {}) {
  if (!html && !hasFaults()) return;
  const answer = new DOMParser().parseFromString(html, "text/html");
  for (const field of fields()) {
    const fault = faultOf(field, answer);
    const isShown = fault && (!isTyping || faultOf(field));
    clearFault(field);
    if (!isShown) continue;
    field.after(fault);
    field.setAttribute("aria-invalid", true);
    field.setAttribute("aria-describedby", fault.id);
  }
}

function clearFault(field) {
  faultOf(field)?.remove();
  field.removeAttribute("aria-invalid");
  field.removeAttribute("aria-describedby");
}

function showDensity() {
  const [width, height, mines] = fields().map((field) => Number(field.value));
  const share = mines / (width * height);
  const isSane = share > 0 && share <= 1;
  const digits = share < 0.001 ? 2 : 1;
  const format = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  const percent = (100 * share).toLocaleString(document.documentElement.lang, format);
  byId("density").value = isSane ? fill(phrases.density, { percent }) : "";
}

stage.addEventListener("input", ({ target }) => {
  if (!fields().includes(target)) return;
  clearFault(target);
  showDensity();
});

stage.addEventListener("htmx:after:settle", ({ target }) => {
  if (target.id === "custom") showDensity();
});

/** The fields start from the preset on the table. One that has been typed in ignores its default. */
function offerBoardSize() {
  const { source, width, height, mines } = game().dataset;
  if (source !== "dealt" || byId("level").value === "custom") return;
  const sizes = [width, height, JSON.parse(mines).reduce((sum, count) => sum + count)];
  for (const field of fields()) field.defaultValue = sizes.shift();
}

on("game", () => {
  offerBoardSize();
  showDensity();
});
