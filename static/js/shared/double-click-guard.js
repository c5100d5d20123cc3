// Stops the second click of a double click from playing a cell, when the first click brought the
// board up. It is no module, because it must listen before anything else does.
{
  const GAP_MS = 500;
  const REACH_PX = { mouse: 8, finger: 32 };
  // Toggle buttons are left out: they bring no board, and a quick tap beside one is meant.
  const CONTROLS = "a, button:not([aria-pressed]), .pause-overlay";

  /** This is the last click on a control. A press elsewhere clears it. */
  let first = null;
  let isRepeat = false;

  // Return when the event happened, by Date.now(), so that the next page can compare it.
  const eventTime = (event) => Date.now() - (performance.now() - event.timeStamp);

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
      // Without storage, there is no click from the last page.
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
      isRepeat = first !== null && Math.abs(eventTime(event) - first.at) < GAP_MS;
      if (!isRepeat && event.pointerType !== "mouse") keep(null);
      stopRepeat(event);
    },
    mousedown(event) {
      // Trust the system's click count too, as the player may have set a slow double click.
      isRepeat ||= first !== null && event.detail > 1;
      if (!isRepeat) keep(null);
      stopRepeat(event);
    },
    contextmenu: stopRepeat,
    click(event) {
      stopRepeat(event);
      if (event.detail > 0 && (isRepeat || event.target.closest?.(CONTROLS))) {
        keep({ x: event.clientX, y: event.clientY, at: eventTime(event) });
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
