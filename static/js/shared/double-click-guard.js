// The first half of a double click can uncover the board or bring another, even on a new page.
// The second half would then play a cell that the player hasn't seen, so it is stopped here.
// A blocking script, not a module: it must listen before anything else does.
{
  const GAP_MS = 500;
  const REACH_PX = { mouse: 8, finger: 32 };
  // A switch uncovers nothing, and a quick player's next tap may be right beside it.
  const CONTROLS = "a, button:not([aria-pressed]), .pause-overlay";

  /** The last click on a control, with any repeats of it, until a press is made elsewhere. */
  let first = null;
  let isRepeat = false;

  // By the wall clock, which pages share, and less the time that the event has waited.
  const timeOf = (event) => Date.now() - (performance.now() - event.timeStamp);

  const keep = (click) => {
    if (click === first) return;
    first = click;
    try {
      sessionStorage.lastClick = JSON.stringify(click);
    } catch {
      // Without storage, the guard holds within a page.
    }
  };

  const load = () => {
    try {
      first = JSON.parse(sessionStorage.lastClick ?? "null");
    } catch {
      // As above.
    }
  };

  const isNear = ({ clientX, clientY, pointerType = "mouse" }) => {
    const distance = Math.hypot(clientX - first.x, clientY - first.y) * visualViewport.scale;
    return distance <= (pointerType === "mouse" ? REACH_PX.mouse : REACH_PX.finger);
  };

  const stopRepeat = (event) => {
    if (!isRepeat || !event.isTrusted || !event.target.closest?.("#board")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };

  const listeners = {
    pointerdown(event) {
      if (first && (event.button !== 0 || !isNear(event))) keep(null);
      isRepeat = first !== null && Math.abs(timeOf(event) - first.at) < GAP_MS;
      if (!isRepeat && event.pointerType !== "mouse") keep(null);
      stopRepeat(event);
    },
    mousedown(event) {
      // The system's own count, for a player who has set a slower double click.
      isRepeat ||= first !== null && event.detail > 1;
      if (!isRepeat) keep(null);
      stopRepeat(event);
    },
    contextmenu: stopRepeat,
    click(event) {
      stopRepeat(event);
      if (event.detail > 0 && (isRepeat || event.target.closest?.(CONTROLS))) {
        keep({ x: event.clientX, y: event.clientY, at: timeOf(event) });
      }
      isRepeat = false;
    },
  };
  for (const [type, listener] of Object.entries(listeners)) {
    addEventListener(type, listener, { capture: true });
  }

  addEventListener("pageshow", ({ persisted }) => persisted && load());
  load();
}
