// One request of a game, and the wait before another try.

const TIMEOUT_MS = 5000;
const MAX_TIMEOUT_MS = 20_000;

/** Twice what the last request took, or a very slow line would never bring an answer. */
let timeoutMs = TIMEOUT_MS;

function allowTwice(ms) {
  timeoutMs = Math.min(Math.max(Math.ceil(2 * ms), TIMEOUT_MS), MAX_TIMEOUT_MS);
}

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Resolves to `{status, headers, text}`, where the status 0 means that no whole answer came.
 * htmx would swap each answer in as it arrives, so it gets them later, in order (`response-order.js`).
 */
export async function sendRequest({ url, method = "POST", values, signal, keepalive }) {
  const [allowed, began] = [timeoutMs, performance.now()];
  const timeout = AbortSignal.timeout(allowed);
  const controller = new AbortController();
  for (const each of [timeout, signal]) each?.addEventListener("abort", () => controller.abort());
  try {
    const response = await fetch(url, {
      method,
      headers: { "HX-Request": "true" },
      body: method === "POST" ? new URLSearchParams(values) : null,
      signal: controller.signal,
      keepalive,
    });
    const text = await response.text();
    allowTwice(performance.now() - began);
    return { status: response.status, headers: response.headers, text };
  } catch {
    if (timeout.aborted) allowTwice(allowed);
    return { status: 0, headers: new Headers(), text: "" };
  }
}

/** Waits longer after each failure in a row, but no longer once the browser is online again. */
export function backOff(failures, answer) {
  const asked = 1000 * Number(answer?.headers.get("Retry-After")) || 0;
  const ms = Math.max(Math.min(250 * 2 ** failures, 3000), Math.min(asked, 60_000));
  return new Promise((resolve) => {
    const end = () => {
      clearTimeout(timer);
      removeEventListener("online", end);
      resolve();
    };
    const timer = setTimeout(end, ms);
    addEventListener("online", end);
  });
}
