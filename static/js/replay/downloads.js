// Without script the downloads are a popover, which lets a tap through to the page. A modal doesn't.

import { byId } from "../play/board.js";

const dialog = byId("downloads");

function isOnBackdrop({ target, clientX: x, clientY: y }) {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  return target === dialog && (x < left || x > right || y < top || y > bottom);
}

byId("download")?.addEventListener("click", (event) => {
  event.preventDefault();
  dialog.showModal();
});

dialog?.addEventListener("click", (event) => {
  if (event.target.closest("[popovertarget]") || isOnBackdrop(event)) dialog.close();
});
