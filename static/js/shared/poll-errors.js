// Deals with the failures of polls, which the `poll` macro in templates/shared/_htmx.html starts.

import { findRefusal, hideNotice, isRetryable, showNotice } from "./notice.js";

const QUIET_FAILURES = 3;
let failures = 0;

function checkPoll(event) {
  const { ctx } = event.detail;
  if (!ctx?.sourceElement.matches("[data-poll]")) return;
  const { offline } = ctx.sourceElement.dataset;
  const status = event.type === "htmx:error" ? 0 : ctx.response.status;
  // A 200 must hold our element, since a proxy may send a page of its own during a restart.
  if (status === 204 || (status === 200 && ctx.text.includes(`id="${ctx.target.id}"`))) {
    failures = 0;
    hideNotice(offline);
  } else if (!isRetryable(status) && findRefusal(ctx)) {
    ctx.sourceElement.remove(); // Asking again won't help. main.js shows the reason.
  } else {
    event.preventDefault();
    event.stopImmediatePropagation();
    if (++failures >= QUIET_FAILURES && offline) showNotice(offline, { lasting: true });
  }
}

document.addEventListener("htmx:after:request", checkPoll);
document.addEventListener("htmx:error", checkPoll);
