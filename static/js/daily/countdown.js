// The time until the next daily board, counted on from the server's word.

const display = document.getElementById("countdown");
const end = Date.now() + Number(display.dataset.ms);
let shown;

setInterval(() => {
  const minutes = Math.floor((end - Date.now()) / 60_000);
  if (minutes < 0) location.reload();
  const text = display.dataset.words
    .replace("{hours}", Math.floor(minutes / 60))
    .replace("{minutes}", minutes % 60);
  if (minutes >= 0 && text !== shown) display.textContent = text;
  shown = text;
}, 1000);
