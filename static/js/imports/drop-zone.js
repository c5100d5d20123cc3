// Lets files and whole folders be dropped anywhere on the page.

const hasFiles = (event) => event.dataTransfer.types.includes("Files");
const REPLAY = /\.(avf|evf|rmv|mvf)$/i;

/** Return the replays in a folder and its subfolders. It may hold other files too. */
async function replaysIn(folder) {
  const reader = folder.createReader();
  const found = [];
  for (;;) {
    const entries = await new Promise((resolve) => reader.readEntries(resolve, () => resolve([])));
    if (entries.length === 0) return found.flat();
    for (const entry of entries) {
      if (entry.isDirectory) {
        found.push(await replaysIn(entry));
      } else if (REPLAY.test(entry.name)) {
        found.push(await new Promise((resolve) => entry.file(resolve, () => resolve([]))));
      }
    }
  }
}

async function filesIn({ items }) {
  const dropped = [...items].map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? replaysIn(entry) : (item.getAsFile() ?? []);
  });
  return (await Promise.all(dropped)).flat();
}

export function acceptDrops(zone, enqueue) {
  const mark = (isOver) => zone.classList.toggle("dropping", isOver);
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    mark(true);
  });
  addEventListener("dragleave", (event) => event.relatedTarget || mark(false));
  addEventListener("drop", async (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    mark(false);
    enqueue(await filesIn(event.dataTransfer));
  });
}
