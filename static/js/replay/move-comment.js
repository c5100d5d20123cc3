// What the review says of the next move, shown beside the board.

import { byId } from "../play/board.js";

const comment = byId("comment");
let items = new Map();
let shown = null;

/** Reads the review's list, which arrives after the page and can turn to another part. */
export function readReview() {
  const list = [...document.querySelectorAll("#review li")];
  items = new Map(list.map((item) => [Number(item.dataset.move), item]));
}

/**
 * Guesses and blunders always get their comment, and other moves when a link asked for them.
 * Returns the marks that go with it.
 */
export function showComment(move, isAskedFor) {
  const found = items.get(move);
  const isPlain = ["safe", "first"].includes(found?.dataset.verdict);
  const item = found && (isAskedFor || !isPlain) ? found : null;
  if (item !== shown) write(item);
  return item && (shownProof() ? {} : JSON.parse(item.dataset.marks));
}

/** The proof in the comment, which marks the board itself. */
export const shownProof = () => comment.querySelector("proof-walk");

function write(item) {
  shown?.removeAttribute("aria-current");
  shown = item;
  if (!item) return comment.replaceChildren();
  item.setAttribute("aria-current", "step");
  const verdict = item.querySelector(".verdict").cloneNode(true);
  comment.dataset.verdict = item.dataset.verdict;
  const sentence = byId("next-move").content.cloneNode(true);
  const proof = byId(`walk-${item.dataset.move}`)?.content.firstElementChild.cloneNode(true);
  const words = proof ? [verdict.querySelector("b"), " "] : verdict.childNodes;
  sentence.querySelector("slot").replaceWith(...words);
  proof?.querySelector(".conclusion").prepend(sentence);
  comment.replaceChildren(proof ?? sentence);
  if (comment.querySelector(".reason")) comment.append(" ", byId("turned").content.cloneNode(true));
}

/** Brings the comment into view with its cell. If only one can be, it is the cell. */
export function bringIntoView(cell) {
  shown?.scrollIntoView({ block: "nearest" });
  scrollTo(0, 0);
  if (shown) comment.scrollIntoView({ block: "nearest" });
  cell?.scrollIntoView({ block: "nearest", inline: "nearest" });
}
