// Applies the saved theme and cell size. It is no module, as it must run before the first paint.
const root = document.documentElement;

function notePixelRatio() {
  root.style.setProperty("--pixel-ratio", devicePixelRatio);
}

function applyLook({ theme = "system", cellSize = "fit", cellPixels = "" }) {
  Object.assign(root.dataset, { theme, cellSize });
  root.style.setProperty("--cell-pixels", `${Math.min(Math.max(cellPixels || 28, 8), 200)}px`);
}

root.classList.add("with-script");
notePixelRatio();
addEventListener("resize", notePixelRatio);
addEventListener("preferences", ({ detail }) => applyLook(detail));

try {
  applyLook(JSON.parse(localStorage.preferences ?? "{}"));
} catch {
  // Without storage, the defaults stand.
}
