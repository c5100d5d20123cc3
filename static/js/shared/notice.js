// The page's one place for a refusal, or a word on the connection.

import { formatMessage, messages } from "./messages.js";

const notice = document.getElementById("notice");
let timer;
/** Kept apart from the element, whose text a browser's translator may change. */
let shown = "";

/** Show `text` for a while or, with `lasting`, until it is withdrawn. */
export function showNotice(text, { lasting = false } = {}) {
  clearTimeout(timer);
  if (!lasting || shown !== text) notice.textContent = text;
  shown = text;
  if (!lasting) timer = setTimeout(() => hideNotice(text), 2500 + 60 * text.length);
}

export function hideNotice(text) {
  if (shown !== text) return;
  shown = "";
  notice.textContent = "";
}

/** The app's own words for a refusal. A proxy's error page has none. */
export function findRefusal(ctx) {
  const page = new DOMParser().parseFromString(ctx.text ?? "", "text/html");
  return page.querySelector(".refusal")?.textContent;
}

export function describeFailure(ctx) {
  if (!ctx.response) return messages.unreachable;
  return findRefusal(ctx) ?? formatMessage(messages.serverError, { status: ctx.response.status });
}

/** Whether the same request may succeed later. No code means no answer. */
export const isRetryable = (code) => !code || code === 408 || code === 429 || code >= 500;

/** Makes a switch for a notice of waiting. Most waits end before anyone could read it. */
export function delayedNotice(text) {
  let delay = null;
  return (isWaiting) => {
    if (isWaiting) {
      delay ??= setTimeout(showNotice, 250, text, { lasting: true });
    } else if (delay) {
      clearTimeout(delay);
      delay = null;
      hideNotice(text);
    }
  };
}
