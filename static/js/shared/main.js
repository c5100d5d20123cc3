// Every page loads this. It starts htmx, and deals with requests that fail.

import htmx from "../../vendor/htmx/htmx.esm.min.js";
import "./copy-button.js";
import "./poll-errors.js";
import "./settings-dialog.js";
import { describeFailure, findRefusal, isRetryable, showNotice } from "./notice.js";

const RETRY_MS = 2000;

if (!("popover" in HTMLElement.prototype)) import("./popup-fallback.js");

/**
 * Send a `data-retries` element a "retry" event soon, if the failure may pass. Return whether it
 * will get one.
 */
function retries({ sourceElement, response }) {
  if (!sourceElement?.hasAttribute("data-retries") || !isRetryable(response?.status)) return false;
  setTimeout(() => sourceElement.isConnected && htmx.trigger(sourceElement, "retry"), RETRY_MS);
  return true;
}

// Show an error in the notice, unless the page has a place for it. htmx would swap it in.
document.addEventListener("htmx:after:request", (event) => {
  const { ctx } = event.detail;
  if (ctx.response.status < 400) return;
  if (findRefusal(ctx) && (ctx.hx.retarget || "showsRefusals" in ctx.target.dataset)) return;
  event.preventDefault();
  if (!retries(ctx)) showNotice(describeFailure(ctx));
});

// A form's response appears below it, which on a phone may be off the screen.
document.addEventListener("htmx:after:settle", ({ target }) => {
  if (target.matches?.("[data-shows-refusals]")) target.scrollIntoView({ block: "nearest" });
});

document.addEventListener("htmx:error", ({ detail: { ctx = {} } }) => {
  if (!retries(ctx)) showNotice(describeFailure(ctx));
});

// A browser may act on `autofocus` while the page is still too short to scroll to it.
document.querySelector("div[autofocus]")?.closest(".card")?.scrollIntoView({ block: "nearest" });
