// Applies the saved theme and cell size. It is no module, as it must run before the first paint.
function notePixelRatio() {
  document.documentElement.style.setProperty("--pixel-ratio", devicePixelRatio);
}

document.documentElement.classList.add("with-script");
notePixelRatio();
addEventListener("resize", notePixelRatio);

try {
  const { theme = "system", cellSize = "fit" } = JSON.parse(localStorage.preferences ?? "{}");
  Object.assign(document.documentElement.dataset, { theme, cellSize });
} catch {
  // Without storage, the defaults stand.
}
