// Handles the game's one-key commands.

import { messages } from "../shared/messages.js";
import { preference } from "../shared/settings-dialog.js";
import {
  allCells,
  closestCell,
  gameArea,
  isOpen,
  isOpenable,
  neighbours,
  status,
} from "./board.js";
import { markMove, playMove, revealOrChordMove } from "./gesture-to-move.js";
import { focusCell } from "./keyboard-focus.js";
import { cellUnderPointer } from "./mouse.js";
import { announce, announceNeighbours } from "./screen-reader.js";

const CONTROLS = "button, input, select, textarea, summary";

export const COMMANDS = {
  " ": (cell) => playMove(revealOrChordMove(cell)),
  enter: (cell) => playMove(revealOrChordMove(cell)),
  f: (cell) => playMove(markMove(cell)),
  j: (cell, event) => jump(cell, event.shiftKey),
  a: announceNeighbours,
};

function jump(from, backwards) {
  const cells = backwards ? [...allCells()].reverse() : [...allCells()];
  const after = cells.indexOf(from) + 1;
  const found = [...cells.slice(after), ...cells.slice(0, after)].find(
    (cell) => isOpen(cell) && cell.textContent && neighbours(cell).some(isOpenable),
  );
  if (found && found !== from) focusCell(found);
  else announce(messages.nowhereToJump);
}

/** Return the key's character. On a non-Latin keyboard, go by the key's position. */
function commandKey({ key, code, shiftKey }) {
  const isLatin = key !== "Process" && /^[ -~\p{Script=Latin}]/u.test(key);
  if (isLatin) return key.toLowerCase();
  return code === "Slash" && shiftKey ? "?" : code.match(/^Key(.)$/)?.[1].toLowerCase();
}

/** Return a function that does what the key means, if it means anything. */
function findCommand(event) {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  const cell = closestCell(target);
  if (ctrlKey || metaKey || altKey || target.closest?.("dialog")) return null;

  const once = (command, at) => () => event.repeat || command(at, event);
  if (key === "F2") return COMMANDS.n && once(COMMANDS.n);
  if (key === " " && !target.closest?.(CONTROLS)) {
    if (COMMANDS.n && ["won", "lost"].includes(status().state)) return once(COMMANDS.n);
    if (preference("spaceAtPointer") && cellUnderPointer())
      return once(COMMANDS[key], cellUnderPointer());
  }
  const command = cell && COMMANDS[commandKey(event)];
  return command && once(command, cell);
}

document.addEventListener("keydown", (event) => {
  const effect = findCommand(event);
  if (!effect) return;
  event.preventDefault();
  effect();
});

// A button that the mouse has clicked would keep the focus, and take the next Space for itself.
gameArea.addEventListener(
  "click",
  ({ target, detail }) => {
    if (detail > 0 && preference("spaceAtPointer")) target.closest("button")?.blur();
  },
  { capture: true },
);
