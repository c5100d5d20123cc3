// Buttons that copy a link, or an element's text.

import { phrases } from "./messages.js";
import { notify } from "./notice.js";

document.addEventListener("click", async ({ target }) => {
  const { copyLink, copyFrom } =
    target.closest?.("[data-copy-link], [data-copy-from]")?.dataset ?? {};
  if (copyLink === undefined && !copyFrom) return;
  const text = copyFrom
    ? document.getElementById(copyFrom).textContent
    : new URL(copyLink, location).href;
  try {
    await navigator.clipboard.writeText(text);
    notify(phrases.copied);
  } catch {
    prompt(phrases.copyThis, text); // Over plain http, there is no clipboard.
  }
});
