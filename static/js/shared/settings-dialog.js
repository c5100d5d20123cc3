// Runs the settings dialog. Its controls hold the values, and localStorage remembers them.

const dialog = document.getElementById("settings");
const controls = [...dialog.querySelectorAll("[name]")];
const property = (control) => (control.type === "checkbox" ? "checked" : "value");

export function preference(name) {
  const control = controls.find((each) => each.name === name);
  return control[property(control)];
}

export function setPreference(name, value) {
  const control = controls.find((each) => each.name === name);
  control[property(control)] = value;
  dialog.dispatchEvent(new Event("change"));
}

const allValues = () => Object.fromEntries(controls.map(({ name }) => [name, preference(name)]));

/** apply-theme.js listens for this event. */
const show = () => dispatchEvent(new CustomEvent("preferences", { detail: allValues() }));

function load() {
  try {
    const saved = JSON.parse(localStorage.preferences ?? "{}");
    for (const control of controls) {
      if (control.name in saved) control[property(control)] = saved[control.name];
    }
  } catch {
    // Without storage, the defaults stand.
  }
  show();
}

dialog.addEventListener("change", () => {
  show();
  try {
    localStorage.preferences = JSON.stringify(allValues());
  } catch {
    // Without storage, the settings last as long as the page.
  }
});

dialog.addEventListener("input", ({ target }) => {
  if (target.name === "cellPixels" && target.value) setPreference("cellSize", "pixels");
});

document.getElementById("open-settings").addEventListener("click", () => dialog.showModal());
addEventListener("storage", load);
// A page in the back/forward cache may have missed the "storage" event.
addEventListener("pageshow", ({ persisted }) => persisted && load());
load();
