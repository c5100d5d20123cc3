// Opens the downloads as a modal. As a popover, a tap outside would also hit the page.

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
