// Pressing the face leaves a game without telling the server. A cookie lists such games, so that
// the home page doesn't resume them.

import { on } from "./board.js";
import { outbox } from "./switch-game.js";

const COOKIE = "abandoned";
const MAX_GAMES = 5;
const LIFETIME_S = 365 * 24 * 60 * 60;

const gameId = (url) => url.split("/").at(-1);

function abandoned() {
  const cookie = document.cookie.split("; ").find((each) => each.startsWith(`${COOKIE}=`));
  return cookie?.slice(COOKIE.length + 1).split(".") ?? [];
}

function store(ids) {
  const lifetime = ids.length ? LIFETIME_S : 0;
  // biome-ignore lint/suspicious/noDocumentCookie: The Cookie Store API needs HTTPS.
  document.cookie = `${COOKIE}=${ids.join(".")}; Max-Age=${lifetime}; Path=/; SameSite=Lax`;
}

const allBut = (url) => abandoned().filter((id) => id !== gameId(url));

/** Add the shown game to the cookie. A new game must first get its URL from the server. */
export async function abandonGame() {
  const left = outbox;
  if (!left.url) await left.drained;
  if (left.url) store([gameId(left.url), ...allBut(left.url)].slice(0, MAX_GAMES));
}

on("left", abandonGame);

on("game", () => {
  if (outbox.url && abandoned().includes(gameId(outbox.url))) store(allBut(outbox.url));
});
