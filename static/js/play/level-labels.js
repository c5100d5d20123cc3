// The variant's note and the level labels catch up if the variant's own request didn't get through.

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
