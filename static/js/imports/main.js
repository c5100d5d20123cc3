// The import page: any number of files, sent one at a time, with a line of outcome for each.

import { formatMessage } from "../shared/messages.js";
import { showNotice } from "../shared/notice.js";
import { acceptDrops } from "./drop-zone.js";
import { createRefusal, uploadFile } from "./upload.js";

const form = document.getElementById("import");
const panel = document.getElementById("imports");
const status = document.getElementById("import-status");
const spoken = document.getElementById("import-spoken");
const stop = document.getElementById("stop-importing");
const list = document.getElementById("outcomes");
const progress = panel.querySelector("progress");
const words = panel.dataset;

const queue = [];
/** The run that is under way, if any. */
let running = null;

async function outcomeOf(file, options) {
  if (file.size > Number(words.mostBytes)) return createRefusal(words.tooLarge);
  // Read before sending: `fetch` fails in the same way for a deleted file as for a lost connection.
  const content = await file.arrayBuffer().catch(() => null);
  return content
    ? uploadFile(form.action, new Blob([content]), options)
    : createRefusal(words.unreadable);
}

const copyOf = (id) => document.getElementById(id).content.firstElementChild.cloneNode(true);

/** The newest line comes first, except that a run's failures stay above its successes. */
function addLine(file, outcome, isFirst) {
  const line = copyOf("file-line");
  line.querySelector("bdi").textContent = file.name;
  line.append(outcome);
  line.classList.toggle("failed", !line.querySelector(".outcome"));
  const next = line.matches(".failed") ? list.firstChild : list.querySelector("li:not(.failed)");
  list.insertBefore(line, next);
  if (isFirst) line.scrollIntoView({ block: "nearest" });
}

/** Heads the lines that are there with their summary, to set them apart from the next run's. */
function closeRun() {
  if (!list.firstChild) return;
  const divider = copyOf("run-divider");
  divider.append(" ", status.textContent);
  list.prepend(divider);
}

/** In this page's entry of the browser's history, so that Back finds the lines again. */
function remember() {
  const imports = { lines: list.innerHTML, summary: running ? "" : status.textContent };
  history.replaceState({ ...history.state, imports }, "");
}

function restore({ lines, summary }) {
  list.innerHTML = lines;
  status.textContent = summary;
  panel.hidden = false;
}

function showBusy(isBusy) {
  if (document.activeElement === stop) status.focus();
  panel.classList.toggle("busy", isBusy);
}

async function run({ signal }) {
  const counts = { new: 0, known: 0, refused: 0 };
  let number = 0;
  let outcome;
  const tell = (phrase) => {
    const total = number + queue.length;
    Object.assign(progress, { max: total, value: number - 1 });
    status.textContent = formatMessage(phrase, { number, total });
  };
  while (queue.length > 0 && !signal.aborted) {
    const file = queue.shift();
    number++;
    tell(words.sending);
    outcome = await outcomeOf(file, { signal, onWait: () => tell(words.waiting) });
    if (outcome) counts[outcome.dataset.outcome ?? "refused"]++;
    addLine(file, outcome ?? words.unconfirmed, number === 1);
  }
  const [finished, total] = [outcome ? number : number - 1, number + queue.length];
  queue.length = 0;
  status.textContent = formatMessage(words.done, counts);
  if (finished < total) status.prepend(formatMessage(words.stopped, { finished, total }), " ");
  return total === 1 && !signal.aborted ? outcome : null;
}

async function take(files) {
  if (files.length === 0) return showNotice(words.noReplays);
  for (const file of files) queue.push(file);
  if (running) return;
  running = new AbortController();
  const isFirst = !list.querySelector("a");
  closeRun();
  panel.hidden = false;
  spoken.textContent = "";
  showBusy(true);
  const only = await run(running);
  running = null;
  showBusy(false);
  // A file by itself leads on to its game, unless that would leave a list of others behind.
  const link = isFirst && only?.querySelector("a");
  if (link) return location.assign(link.href);
  remember();
  const reason = only?.matches(".refusal") ? only.textContent : "";
  spoken.textContent = `${status.textContent} ${reason}`;
}

if (history.state?.imports) restore(history.state.imports);
list.addEventListener("click", remember); // A link can be followed while files are still sent.
form.file.multiple = true;
form.classList.add("scripted");
form.file.addEventListener("change", () => {
  if (form.file.files.length > 0) take([...form.file.files]);
  form.reset();
});
acceptDrops(form, take);
stop.addEventListener("click", () => running?.abort());
addEventListener("beforeunload", (event) => running && queue.length > 0 && event.preventDefault());
