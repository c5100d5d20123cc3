// Rewrites the <time> elements of templates/shared/_time.html in the reader's time zone.

const pad = (number, digits) => String(number).padStart(digits, "0");

/** Format a date by a pattern such as "dd.MM.yyyy". */
function writeDate(at, pattern) {
  const values = { y: at.getFullYear(), M: at.getMonth() + 1, d: at.getDate() };
  return pattern.replace(/y+|M+|d+/g, (field) =>
    field === "yy" ? pad(values.y % 100, 2) : pad(values[field[0]], field.length),
  );
}

function localise() {
  for (const time of document.querySelectorAll("time[data-date-pattern]")) {
    const at = new Date(time.dateTime);
    const day = writeDate(at, time.dataset.datePattern);
    const clock = `${pad(at.getHours(), 2)}:${pad(at.getMinutes(), 2)}`;
    time.textContent = "dayOnly" in time.dataset ? day : `${day} ${clock}`;
  }
}

localise();
document.addEventListener("htmx:after:swap", localise);
