// What every page needs.

import htmx from "../../vendor/htmx/htmx.esm.min.js";
import "./copy-button.js";
import "./polling.js";
import "./settings-dialog.js";
import { describeFailure, findRefusal, isRetryable, showNotice } from "./notice.js";

const RETRY_MS = 2000;

if (!("popover" in HTMLElement.prototype)) import("./popup-fallback.js");

/** A request that the player didn't ask for waits for a better moment, without a word. */
function retries({ sourceElement, response }) {
  if (!sourceElement?.hasAttribute("data-retries") || !isRetryable(response?.status)) return false;
  setTimeout(() => sourceElement.isConnected && htmx.trigger(sourceElement, "retry"), RETRY_MS);
  return true;
}

// htmx would swap an error in like any answer, even a proxy's error page.
document.addEventListener("htmx:after:request", (event) => {
  const { ctx } = event.detail;
  if (ctx.response.status < 400) return;
  if (findRefusal(ctx) && (ctx.hx.retarget || "showsRefusals" in ctx.target.dataset)) return;
  event.preventDefault();
  if (!retries(ctx)) showNotice(describeFailure(ctx));
});

// A form's answer comes under it, which on a phone may be off the screen.
document.addEventListener("htmx:after:settle", ({ target }) => {
  if (target.matches?.("[data-shows-refusals]")) target.scrollIntoView({ block: "nearest" });
});

document.addEventListener("htmx:error", ({ detail: { ctx = {} } }) => {
  if (!retries(ctx)) showNotice(describeFailure(ctx));
});
