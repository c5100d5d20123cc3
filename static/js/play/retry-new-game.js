// Repeats the new-game form's requests until the server answers.

import { messages } from "../shared/messages.js";
import { hideNotice, isRetryable, showNotice } from "../shared/notice.js";

const RETRY_MS = 2000;
const AWAY = messages.choiceWaitsForServer;

/** This maps each function that is to be retried to its timer. */
const timers = new Map();

export const hasFailed = (ctx) => ctx.text === undefined || isRetryable(ctx.response.status);
export const isRetrying = (attempt) => timers.has(attempt);

export function retryLater(attempt) {
  clearTimeout(timers.get(attempt));
  timers.set(attempt, setTimeout(attempt, RETRY_MS));
  showNotice(AWAY, { lasting: true });
}

export function stopRetrying(attempt) {
  clearTimeout(timers.get(attempt));
  if (timers.delete(attempt) && timers.size === 0) hideNotice(AWAY);
}

addEventListener("online", () => {
  for (const [attempt, timer] of timers) {
    clearTimeout(timer);
    attempt();
  }
});
