// Sends one of a game's requests, and times the wait before a retry.

const TIMEOUT_MS = 5000;
const MAX_TIMEOUT_MS = 20_000;

/** The timeout grows to twice the last request's time, so that very slow networks work. */
let timeoutMs = TIMEOUT_MS;

function allowTwice(ms) {
  timeoutMs = Math.min(Math.max(Math.ceil(2 * ms), TIMEOUT_MS), MAX_TIMEOUT_MS);
}

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Return `{status, headers, text}`, with status 0 if no response came. This uses `fetch`, because
 * htmx would swap responses in as they arrive, which can be out of order.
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

/** Wait longer after each failure in a row, but stop waiting when the browser is back online. */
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
