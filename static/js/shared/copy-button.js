// Handles the buttons that copy a link or an element's text.

import { messages } from "./messages.js";
import { showNotice } from "./notice.js";

document.addEventListener("click", async ({ target }) => {
  const { copyLink, copyFrom } =
    target.closest?.("[data-copy-link], [data-copy-from]")?.dataset ?? {};
  if (copyLink === undefined && !copyFrom) return;
  const text = copyFrom
    ? document.getElementById(copyFrom).textContent
    : new URL(copyLink, location).href;
  try {
    await navigator.clipboard.writeText(text);
    showNotice(messages.copied);
  } catch {
    prompt(messages.copyThis, text); // Over plain http, there is no clipboard.
  }
});
