// On a slow network the board shows before the modules load. This plain script keeps the clicks
// made meanwhile, and replays them afterwards.
{
  const kept = [];
  const listening = new AbortController();
  for (const type of ["click", "contextmenu"]) {
    const keep = (event) => {
      if (!event.target.closest?.("#board")) return;
      event.preventDefault();
      kept.push([event.target, type]);
    };
    addEventListener(type, keep, { signal: listening.signal });
  }
  // Modules run just before this event.
  addEventListener("DOMContentLoaded", () => {
    listening.abort();
    for (const [cell, type] of kept) cell.dispatchEvent(new Event(type, { bubbles: true }));
  });
}
