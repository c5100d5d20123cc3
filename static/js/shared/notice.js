// Shows short messages, such as errors and a lost connection, in the page's #notice.

import { formatMessage, messages } from "./messages.js";

const notice = document.getElementById("notice");
let timer;
/** The text is kept here too, because a browser's translator may change the element's. */
let shown = "";

/** Show `text` for a few seconds or, with `lasting`, until `hideNotice` is called. */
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

/** Return the app's error message in a response. A proxy's error page has none. */
export function findRefusal(ctx) {
  const page = new DOMParser().parseFromString(ctx.text ?? "", "text/html");
  return page.querySelector(".refusal")?.textContent;
}

export function describeFailure(ctx) {
  if (!ctx.response) return messages.unreachable;
  return findRefusal(ctx) ?? formatMessage(messages.serverError, { status: ctx.response.status });
}

/** Return whether a request may succeed later. `code` is missing if no response came. */
export const isRetryable = (code) => !code || code === 408 || code === 429 || code >= 500;

/** Return a function that turns a notice on and off. A short wait never shows it. */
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
