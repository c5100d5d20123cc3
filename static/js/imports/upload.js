// Uploads one file, and tries again while the server is busy or limits the rate.

import { describeFailure, isRetryable } from "../shared/notice.js";

const MOST_TRIES = 6;
/** More tries are allowed if the server sends Retry-After, as when a whole class uploads. */
const MOST_INVITED_TRIES = 40;
const WAIT_SECONDS = 2;
const ANSWER_MS = 60_000;

async function post(url, file, stopping) {
  const body = new FormData();
  body.append("file", file, "file"); // The real name may reveal the player's.
  const headers = { "HX-Request": "true" };
  const request = new AbortController();
  const abort = () => request.abort();
  const timer = setTimeout(abort, ANSWER_MS);
  stopping.addEventListener("abort", abort);
  try {
    const response = await fetch(url, { method: "POST", body, headers, signal: request.signal });
    return { response, text: await response.text() };
  } catch {
    return {};
  } finally {
    clearTimeout(timer);
    stopping.removeEventListener("abort", abort);
  }
}

function wait(seconds, signal) {
  return new Promise((resolve) => {
    setTimeout(resolve, seconds * 1000);
    signal.addEventListener("abort", resolve, { once: true });
  });
}

export function createRefusal(text) {
  return Object.assign(document.createElement("p"), { className: "refusal", textContent: text });
}

/** Return an element that tells how the upload went, or null if it was stopped. */
export async function uploadFile(url, file, { signal, onWait }) {
  for (let tries = 1; !signal.aborted; tries++) {
    const answer = await post(url, file, signal);
    const { response, text } = answer;
    const page = new DOMParser().parseFromString(text ?? "", "text/html");
    const outcome = response?.ok && page.querySelector(".outcome");
    if (outcome) return outcome;
    if (signal.aborted) break;
    const invitedIn = Number(response?.headers.get("Retry-After"));
    const most = invitedIn ? MOST_INVITED_TRIES : MOST_TRIES;
    if (!isRetryable(response?.status) || tries >= most)
      return createRefusal(describeFailure(answer));
    onWait();
    await wait((invitedIn || WAIT_SECONDS) + Math.random(), signal);
  }
  return null;
}
