// Opens and closes popovers in browsers that lack them. The CSS shows those with `is-open`.

const openPopups = () => [...document.querySelectorAll("[popover].is-open")];
const findButton = (popup) => document.querySelector(`[popovertarget="${popup.id}"]`);

function setOpen(popup, isOpen) {
  popup.classList.toggle("is-open", isOpen);
  findButton(popup)?.setAttribute("aria-expanded", isOpen);
}

document.addEventListener("click", ({ target, defaultPrevented }) => {
  const button = defaultPrevented ? null : target.closest("[popovertarget]");
  const named = button && document.getElementById(button.getAttribute("popovertarget"));
  for (const popup of openPopups()) {
    if (popup !== named && !popup.contains(target)) setOpen(popup, false);
  }
  if (named && button.getAttribute("popovertargetaction") === "hide") setOpen(named, false);
  else if (named) setOpen(named, !named.classList.contains("is-open"));
});

document.addEventListener("keydown", ({ key }) => {
  const innermost = openPopups().at(-1);
  if (key !== "Escape" || !innermost) return;
  setOpen(innermost, false);
  findButton(innermost)?.focus();
});
