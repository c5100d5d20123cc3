// Handles taps and long presses. Nothing is played until the finger lifts, because a long press can
// still turn into a scroll or a pinch.

import { messages } from "../shared/messages.js";
import { showNotice } from "../shared/notice.js";
import { preference } from "../shared/settings-dialog.js";
import { byId, closestCell, isOpen, isPlayable, on } from "./board.js";
import { isFlagMode } from "./flag-mode.js";
import { clickMove, longPressMove, playMove } from "./gesture-to-move.js";
import { previewMove } from "./pending-moves.js";
import { pressBegan, pressEnded } from "./synthetic-clicks.js";

const SLOP_PX = 10;
const GLIDE_GAP_MS = 60;

let touch = null;
let draggedAt = -Infinity;
let glidedAt = -Infinity;
const isGliding = () => performance.now() - glidedAt < GLIDE_GAP_MS;

function end() {
  if (!touch) return;
  clearTimeout(touch.timer);
  touch = null;
  pressEnded();
  previewMove(null);
}

function becomeLong() {
  touch.isLong = true;
  touch.move = isPlayable() ? longPressMove(byId(touch.cellId)) : null;
  previewMove(touch.move);
  if (touch.move) navigator.vibrate?.(20);
}

function lift() {
  const cell = byId(touch.cellId);
  const move = touch.isLong ? touch.move : clickMove(cell);
  if (move) playMove(move);
  else if (isPlayable() && isOpen(cell) && cell.textContent) {
    showNotice(preference("clickChords") ? messages.tapToChord : messages.holdToChord);
  }
}

document.addEventListener("pointerdown", (event) => {
  if (event.pointerType === "mouse" || event.button !== 0) return;
  const cell = closestCell(event.target);
  const isPinch = touch !== null || (event.isTrusted && !event.isPrimary);
  end();
  if (!cell) return;
  event.preventDefault(); // Prevent the emulated mouse events.
  pressBegan(event);
  if (isPinch || isGliding()) return pressEnded();

  const { pointerId, clientX, clientY } = event;
  const timer = setTimeout(becomeLong, Number(preference("longPress")));
  touch = { pointerId, clientX, clientY, timer, cellId: cell.id };
  if (isOpen(cell) || !isFlagMode()) previewMove(clickMove(cell));
});

document.addEventListener("pointermove", (event) => {
  if (event.pointerId !== touch?.pointerId) return;
  const distance = Math.hypot(event.clientX - touch.clientX, event.clientY - touch.clientY);
  if (distance * visualViewport.scale > SLOP_PX) end();
});

document.addEventListener("pointerup", (event) => {
  if (event.pointerId === touch?.pointerId) {
    lift();
    end();
  }
  // Even a cancelled press can be followed by a click, which must be ignored.
  if (event.pointerType !== "mouse" && closestCell(event.target)) {
    pressBegan(event);
    pressEnded();
  }
});

document.addEventListener("pointercancel", end);

// A touch that stops momentum scrolling (a glide) must not count as a tap.
function noteScroll() {
  if (isGliding() || performance.now() - draggedAt < GLIDE_GAP_MS) glidedAt = performance.now();
}

function noteDrag() {
  draggedAt = performance.now();
}

document.addEventListener("touchmove", noteDrag, { passive: true });
document.addEventListener("scroll", noteScroll, { capture: true });

on("game", end);
