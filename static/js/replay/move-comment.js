// Shows the review's comment on the next move, beside the board.

import { byId } from "../play/board.js";

const comment = byId("comment");
let items = new Map();
let shown = null;

/** Index the review's list by move. Call this whenever htmx has replaced the list. */
export function readReview() {
  // Of two comments on one move, the later in this list is kept.
  const list = [
    "#review li",
    "#hesitations li[data-marks]",
    "#review li:not([data-verdict=safe], [data-verdict=first])",
  ].flatMap((which) => [...document.querySelectorAll(which)]);
  items = new Map(list.map((item) => [Number(item.dataset.move), item]));
}

/**
 * Show the comment on `move`, and return its marks for the board. A safe move gets a comment only
 * if a link asked for it.
 */
export function showComment(move, isAskedFor) {
  const found = items.get(move);
  const isPlain = ["safe", "first"].includes(found?.dataset.verdict);
  const item = found && (isAskedFor || !isPlain) ? found : null;
  if (item !== shown) write(item);
  return item && (shownProof() ? {} : JSON.parse(item.dataset.marks));
}

/** Return the proof in the comment, if any. A proof marks the board by itself. */
export const shownProof = () => comment.querySelector("proof-steps");

function write(item) {
  shown?.removeAttribute("aria-current");
  shown = item;
  if (!item) return comment.replaceChildren();
  item.setAttribute("aria-current", "step");
  const verdict = item.querySelector(".verdict").cloneNode(true);
  comment.dataset.verdict = item.dataset.verdict;
  const sentence = byId("next-move").content.cloneNode(true);
  const proof = byId(`proof-${item.dataset.move}`)?.content.firstElementChild.cloneNode(true);
  const words = proof ? [verdict.querySelector("b"), " "] : verdict.childNodes;
  sentence.querySelector("slot").replaceWith(...words);
  proof?.querySelector(".conclusion").prepend(sentence);
  comment.replaceChildren(proof ?? sentence);
}

/** Scroll the comment and its cell into view. If both don't fit, show the cell. */
export function bringIntoView(cell) {
  shown?.scrollIntoView({ block: "nearest" });
  scrollTo(0, 0);
  if (shown) comment.scrollIntoView({ block: "nearest" });
  cell?.scrollIntoView({ block: "nearest", inline: "nearest" });
}
