// A blocking script, not a module, so that the first paint already has the chosen look.
try {
  const { theme = "classic", cellSize = "fit" } = JSON.parse(localStorage.preferences ?? "{}");
  Object.assign(document.documentElement.dataset, { theme, cellSize });
} catch {
  // Without storage, the defaults stand.
}
