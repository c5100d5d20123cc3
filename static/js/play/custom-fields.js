// Shows the mine density and the error messages beside a custom board's fields.

import { formatMessage, messages } from "../shared/messages.js";
import { byId, game, gameArea, on } from "./board.js";

const fields = () => ["width", "height", "mines"].map(byId);
const findError = (field, page = document) => page.getElementById(`${field.id}-fault`);

export const hasFieldErrors = () => fields().some((field) => findError(field));

/**
 * Copy the error messages from the server's `html`, as a swap would disturb the typing. No new
 * error shows while the player types, since 2 may be the start of 20.
 */
export function showFieldErrors(html, { isTyping = false } = {}) {
  if (!html && !hasFieldErrors()) return;
  const answer = new DOMParser().parseFromString(html, "text/html");
  for (const field of fields()) {
    const fault = findError(field, answer);
    const isShown = fault && (!isTyping || findError(field));
    clearError(field);
    if (!isShown) continue;
    byId("custom-faults").append(fault);
    field.setAttribute("aria-invalid", true);
    field.setAttribute("aria-describedby", fault.id);
  }
}

function clearError(field) {
  findError(field)?.remove();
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
  byId("density").value = isSane ? formatMessage(messages.density, { percent }) : "";
}

gameArea.addEventListener("input", ({ target }) => {
  if (!fields().includes(target)) return;
  clearError(target);
  showDensity();
});

gameArea.addEventListener("htmx:after:settle", ({ target }) => {
  if (target.id === "custom") showDensity();
});

/** Make the shown level's size the fields' default. Anything already typed stays. */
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
