// Shows a proof one step at a time, and marks each step's cells on the board. Its markup is in
// templates/shared/_proof_steps.html.

import { scrollFrameTo } from "../play/board-size.js";
import { movePanelOffCells } from "./proof-panel-position.js";

const KEYS = ["hint", "label", "sign"];
const byId = (id) => document.getElementById(id);
const readMarks = (element) => JSON.parse(element?.dataset.marks ?? "{}");
const findCells = (element) => Object.keys(readMarks(element)).map(byId).filter(Boolean);
/** This selects the move that a proof is about: the losing one, or the one under review. */
const MOVE = "#board [data-exploded], [data-timeline] [data-counted]";

/**
 * Set or clear a cell's marks. Its aria-label is "name; remark; risk", and the mark replaces only
 * the remark.
 */
function mark(cell, values = []) {
  KEYS.forEach((key, index) => {
    if (values[index]) cell.dataset[key] = values[index];
    else delete cell.dataset[key];
  });
  const [name, ...remarks] = (cell.getAttribute("aria-label") ?? "").split(";");
  const risk = cell.dataset.percent ? `;${remarks.at(-1)}` : "";
  if (name) cell.setAttribute("aria-label", name + (values[3] ?? "") + risk);
}

class ProofSteps extends HTMLElement {
  #at = 0;
  #marked = [];
  #lit = null;
  #resizes = new ResizeObserver(() => this.#place());

  constructor() {
    super();
    this.addEventListener("click", ({ target }) => {
      const turn = target.closest("[data-turn]");
      if (turn) this.#step(Number(turn.dataset.turn));
      if (!target.closest("a")) this.#showPressed(target);
    });
    for (const name of ["pointerover", "focusin"]) {
      this.addEventListener(name, ({ target }) => this.#light(target));
    }
    this.addEventListener("pointerleave", () => this.#light(document.activeElement));
    this.addEventListener("focusout", () => this.#light(null));
  }

  connectedCallback() {
    // The board's cells may come later in the same swap.
    queueMicrotask(() => this.isConnected && this.#start());
    this.#resizes.observe(this);
    this.#resizes.observe(document.documentElement);
  }

  disconnectedCallback() {
    this.#resizes.disconnect();
    this.#light(null);
    for (const cell of this.#marked.splice(0)) mark(cell);
    movePanelOffCells([]);
  }

  get #steps() {
    return [...this.querySelectorAll("li")];
  }

  /** Put the marks of the conclusion and of this step on the board, and take the others off. */
  draw() {
    const step = this.#steps[this.#at];
    const marks = { ...readMarks(step), ...readMarks(this) };
    // A case may suppose the opposite of the conclusion.
    if (step?.hasAttribute("data-supposed")) Object.assign(marks, readMarks(step));
    for (const cell of this.#marked) if (!(cell.id in marks)) mark(cell);
    this.#marked = Object.keys(marks).map(byId).filter(Boolean);
    for (const cell of this.#marked) mark(cell, marks[cell.id]);
  }

  #start() {
    this.draw();
    // A hint that came with the odds is hidden, and a board that is being drawn on must stay put.
    if (this.closest("[data-brief], [data-keeps-scroll]")) return;
    scrollFrameTo([...document.querySelectorAll(MOVE), ...findCells(this), ...this.#marked]);
  }

  /** Scroll to the cells of the letter, step or conclusion that was pressed. */
  #showPressed(target) {
    const lit = this.#light(target);
    const part = target.closest(".conclusion") ? this : this.#steps[this.#at];
    const cells = [lit ?? [], findCells(part), this.#marked].flat();
    scrollFrameTo(cells);
    // A press on text may be meant to select it, so only a button scrolls the page.
    if (target.closest("button")) cells[0]?.scrollIntoView({ block: "nearest", inline: "nearest" });
    this.#place();
  }

  #step(by) {
    const steps = this.#steps;
    if (!steps[this.#at + by]) return;
    steps[this.#at].hidden = true;
    this.#at += by;
    steps[this.#at].hidden = false;
    for (const button of this.querySelectorAll("[data-turn]")) {
      button.setAttribute("aria-disabled", !steps[this.#at + Number(button.dataset.turn)]);
    }
    this.draw();
  }

  #place() {
    movePanelOffCells(this.#marked, this.closest(".side-panel"));
  }

  #light(target) {
    this.#lit?.removeAttribute("data-lit");
    this.#lit = this.contains(target) ? byId(target.closest(".letter")?.dataset.cell) : null;
    this.#lit?.setAttribute("data-lit", "");
    return this.#lit;
  }
}

// Keep a copy of the style sheet's link in <head>, so later proofs don't wait for it.
const sheet = document.querySelector("proof-steps link");
if (sheet) document.head.append(sheet.cloneNode());
customElements.define("proof-steps", ProofSteps);
