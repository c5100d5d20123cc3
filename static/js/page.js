// What every page needs.

import "../vendor/htmx/htmx.esm.min.js";
import "./preferences.js";
import { explain, notify, refusalIn } from "./notice.js";

// htmx would swap an error in like any answer, even a proxy's error page.
document.addEventListener("htmx:after:request", (event) => {
  const { ctx } = event.detail;
  if (ctx.response.status < 400) return;
  if (refusalIn(ctx) && (ctx.hx.retarget || "showsRefusals" in ctx.target.dataset)) return;
  event.preventDefault();
  notify(explain(ctx));
});

document.addEventListener("htmx:error", ({ detail }) => notify(explain(detail.ctx ?? {})));
