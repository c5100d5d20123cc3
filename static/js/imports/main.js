// Uploads the chosen files one at a time, and lists how each one went.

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
/** This can abort the current run of uploads. It is null between runs. */
let running = null;

async function importFile(file, options) {
  if (file.size > Number(words.mostBytes)) return createRefusal(words.tooLarge);
  // Read the file first: `fetch` can't showProgress a deleted file from a lost connection.
  const content = await file.arrayBuffer().catch(() => null);
  return content
    ? uploadFile(form.action, new Blob([content]), options)
    : createRefusal(words.unreadable);
}

const cloneTemplate = (id) => document.getElementById(id).content.firstElementChild.cloneNode(true);

/** Add a file's line at the top of the list, but keep failures above successes. */
function addLine(file, outcome, isFirst) {
  const line = cloneTemplate("file-line");
  line.querySelector("bdi").textContent = file.name;
  line.append(outcome);
  line.classList.toggle("failed", !line.querySelector(".outcome"));
  const next = line.matches(".failed") ? list.firstChild : list.querySelector("li:not(.failed)");
  list.insertBefore(line, next);
  if (isFirst) line.scrollIntoView({ block: "nearest" });
}

/** Put the last run's summary above its lines, to set them apart from the next run's. */
function closeRun() {
  if (!list.firstChild) return;
  const divider = cloneTemplate("run-divider");
  divider.append(" ", status.textContent);
  list.prepend(divider);
}

/** Save the list in the browser's history entry, so that Back shows it again. */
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
  const showProgress = (message) => {
    const total = number + queue.length;
    Object.assign(progress, { max: total, value: number - 1 });
    status.textContent = formatMessage(message, { number, total });
  };
  while (queue.length > 0 && !signal.aborted) {
    const file = queue.shift();
    number++;
    showProgress(words.sending);
    outcome = await importFile(file, { signal, onWait: () => showProgress(words.waiting) });
    if (outcome) counts[outcome.dataset.outcome ?? "refused"]++;
    addLine(file, outcome ?? words.unconfirmed, number === 1);
  }
  const [finished, total] = [outcome ? number : number - 1, number + queue.length];
  queue.length = 0;
  status.textContent = formatMessage(words.done, counts);
  if (finished < total) status.prepend(formatMessage(words.stopped, { finished, total }), " ");
  return total === 1 && !signal.aborted ? outcome : null;
}

async function enqueue(files) {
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
  // Go straight to the game if it is the only file that has been imported here.
  const link = isFirst && only?.querySelector("a");
  if (link) return location.assign(link.href);
  remember();
  const reason = only?.matches(".refusal") ? only.textContent : "";
  spoken.textContent = `${status.textContent} ${reason}`;
}

if (history.state?.imports) restore(history.state.imports);
list.addEventListener("click", remember); // A link may be followed during a run.
form.file.multiple = true;
form.classList.add("scripted");
form.file.addEventListener("change", () => {
  if (form.file.files.length > 0) enqueue([...form.file.files]);
  form.reset();
});
acceptDrops(form, enqueue);
stop.addEventListener("click", () => running?.abort());
addEventListener("beforeunload", (event) => running && queue.length > 0 && event.preventDefault());
