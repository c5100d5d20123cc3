// The time until the next daily board, counted on from the server's word.

const display = document.getElementById("countdown");
const end = Date.now() + Number(display.dataset.ms);

setInterval(() => {
  const minutes = Math.floor((end - Date.now()) / 60_000);
  if (minutes < 0) location.reload();
  const text = `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
  if (minutes >= 0 && display.textContent !== text) display.textContent = text;
}, 1000);
