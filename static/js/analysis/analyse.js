// Posts the form for analysis, one request at a time, and shows only an answer that is up to date.

import htmx from "../../vendor/htmx/htmx.esm.min.js";
import { byId, emit, game } from "../play/board.js";
import { setBoardSize } from "../play/board-size.js";

const BOARD_DATA = ["width", "height", "steps", "wide", "farNeighbours", "signed"];

export const form = byId("position-form");
/** These are the extra fields of a request that is still to be sent, or null. */
let waiting = null;
let isSending = false;
let addressTimer;

/** Have the form's position analysed. With `cell`, as "x,y", the answer is about that cell. */
export async function analyse(cell = "") {
  waiting = { cell };
  game().toggleAttribute("data-outdated", true);
  if (isSending) return;
  isSending = true;
  try {
    while (waiting) await send();
  } finally {
    isSending = false;
  }
}

async function send() {
  const { width, height } = game().dataset;
  const values = { ...waiting, shown: `${width}x${height}` };
  const [report, board, target] = ["analysis", "board", "position-error"].map(byId);
  const wasListOpen = byId("candidates")?.open;
  waiting = null;
  target.replaceChildren();
  await htmx.ajax("POST", form.getAttribute("action"), { source: form, target, values });
  form.file.value = "";
  if (wasListOpen) byId("candidates")?.setAttribute("open", "");
  if (byId("analysis") !== report) showAnswer(byId("board") !== board);
}

function showAnswer(isNewBoard) {
  const answer = byId("analysis").dataset;
  for (const name of BOARD_DATA) {
    if (name in answer) game().dataset[name] = answer[name];
    else delete game().dataset[name];
  }
  game().removeAttribute("data-outdated");
  setBoardSize(game());
  if (isNewBoard) emit("game");
  emit("update");
  // Browsers limit how often the address may change.
  clearTimeout(addressTimer);
  const link = byId("copy-link").dataset.copyLink;
  addressTimer = setTimeout(() => history.replaceState(null, "", link), 400);
}

// An answer would paint over whatever was drawn after its request left.
form.addEventListener("htmx:after:request", (event) => {
  if (waiting) event.preventDefault();
});
