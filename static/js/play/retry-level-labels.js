// Fetches the variant's note and the level labels again if htmx's request failed.

import htmx from "../../vendor/htmx/htmx.esm.min.js";
import { byId, gameArea, on } from "./board.js";
import { hasFailed, retryLater, stopRetrying } from "./retry-new-game.js";

const isStale = () =>
  byId("variant-note").querySelector("[data-variant]").dataset.variant !== byId("variant").value;

function catchUp() {
  const source = byId("variant");
  if (isStale()) htmx.ajax("GET", source.getAttribute("hx-get"), { source });
  else stopRetrying(catchUp);
}

function receive(event) {
  const { ctx } = event.detail;
  if (ctx?.sourceElement !== byId("variant")) return;
  if (!hasFailed(ctx)) return stopRetrying(catchUp);
  event.stopPropagation();
  event.preventDefault();
  if (isStale()) retryLater(catchUp);
  else stopRetrying(catchUp);
}

gameArea.addEventListener("htmx:after:request", receive);
gameArea.addEventListener("htmx:error", receive);
on("game", catchUp);
