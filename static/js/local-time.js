// Moments come in UTC. This writes them in the reader's own time zone.

const { lang } = document.documentElement;
// The reader's region, if it has the page's language. The site's English is British.
const locale =
  navigator.languages.find((each) => each.startsWith(`${lang}-`)) ??
  (lang === "en" ? "en-GB" : lang);
const format = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" });

function localise() {
  for (const time of document.querySelectorAll("time[datetime$=Z]")) {
    time.textContent = format.format(new Date(time.dateTime));
  }
}

localise();
document.addEventListener("htmx:after:swap", localise);
