// This htmx extension changes cells in place instead of replacing them. That is quicker, and it
// keeps the focus and the element under a finger.

import htmx from "../../vendor/htmx/htmx.esm.min.js";

function patch(element, model) {
  const names = model.getAttributeNames();
  for (const name of names) {
    if (name !== "id" && name !== "role") element.setAttribute(name, model.getAttribute(name));
  }
  for (const name of element.getAttributeNames()) {
    if (name !== "tabindex" && !names.includes(name)) element.removeAttribute(name);
  }
  // Check the new element for children, since a browser's translator adds some to the old.
  if (!model.firstElementChild && element.textContent !== model.textContent) {
    element.textContent = model.textContent;
  }
  let child = element.firstElementChild;
  for (let next = child && model.firstElementChild; next; next = next.nextElementSibling) {
    patch(child, next);
    child = child.nextElementSibling;
  }
}

htmx.registerExtension("patch", {
  htmx_before_swap(_source, { ctx, tasks }) {
    // A verdict that comes after a restart would draw the lost game's cells on the new board.
    if (!ctx.sourceElement.isConnected && /\/verdict$/.test(ctx.request?.action)) return false;
    for (const { type, target, swapSpec } of tasks) {
      if (type === "oob" && target.closest("#board, #status")) swapSpec.style = "patch";
    }
  },

  handle_swap(style, target, fragment) {
    if (style !== "patch") return false;
    patch(target, fragment.firstElementChild);
    return []; // htmx has no new elements to process.
  },
});
