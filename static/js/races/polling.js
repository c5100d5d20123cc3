// What the poll's markup can't say: when to ask at once, and what to do when it fails.

import htmx from "../../vendor/htmx/htmx.esm.min.js";
import { findRefusal, hideNotice, showNotice } from "../shared/notice.js";

const QUIET_FAILURES = 3;
const poller = document.getElementById("race-poll");
const address = poller.getAttribute("hx-get");
const version = () => document.getElementById("race-version").value;

let askedFrom;
let failures = 0;

export const poll = () => htmx.trigger(poller, "poll");

function fail(event) {
  event.preventDefault();
  event.stopPropagation();
  failures += 1;
  if (failures >= QUIET_FAILURES) showNotice(poller.dataset.offline, { lasting: true });
}

poller.addEventListener("htmx:before:request", () => {
  askedFrom = version();
});

poller.addEventListener("htmx:after:request", (event) => {
  const { ctx } = event.detail;
  const { status } = ctx.response;
  // A proxy may answer anything while the server restarts. Only the app's own 404 is final.
  if (status === 404 && findRefusal(ctx)) location.replace(address);
  if (status !== 204 && !(status === 200 && ctx.text.includes('id="race"'))) return fail(event);
  failures = 0;
  hideNotice(poller.dataset.offline);
  // The answer to a form has overtaken this one.
  if (askedFrom !== version()) event.preventDefault();
});

poller.addEventListener("htmx:error", fail);
document.addEventListener("visibilitychange", () => document.hidden || poll());
addEventListener("online", poll);

// A refused form has left its own address, which a reload would post to again.
if (location.pathname !== address) history.replaceState(history.state, "", address);
