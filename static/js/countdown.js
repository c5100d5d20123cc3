// The time until the next daily board, counted on from the server's word.

const display = document.getElementById("countdown");
const end = Date.now() + Number(display.dataset.ms);
let shown;

setInterval(() => {
  const minutes = Math.floor((end - Date.now()) / 60_000);
  if (minutes < 0) location.reload();
  const text = `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
  if (minutes >= 0 && text !== shown) display.textContent = text;
  shown = text;
}, 1000);
