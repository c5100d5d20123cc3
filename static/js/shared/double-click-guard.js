// Stops the second click of a double click from sending a form again, or from acting on the board
// or the control that the first click brought up, on this page or the next. It is no module,
// because it must listen before anything else does.
{
  const GAP_MS = 500;
  const REACH_PX = { mouse: 8, finger: 32 };
  // Toggle buttons are left out: they bring no board, and a quick tap beside one is meant.
  const STARTERS = "a, button:not([aria-pressed]), [type=submit], .pause-overlay";
  const CONTROLS = "a, button, summary, label, [type=checkbox], [type=radio]";

  /** This is the last click on a control. A press elsewhere clears it. */
  let first = null;
  /** This is the control that was clicked, unless that was on the last page. */
  let pressed = null;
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

  const stop = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };

  const stopRepeat = (event) => {
    if (isRepeat && event.isTrusted && event.target.closest?.("#board")) stop(event);
  };

  const isUnmeant = (control) => {
    // A button that sends no form, such as a replay's "One move on", may be pressed quickly.
    const isSame = control === pressed || (control.id !== "" && control.id === pressed?.id);
    if (isSame) return control.matches("[type=submit]");
    if (!pressed?.isConnected) return true;
    // A neighbour of the first control is meant, but not one that has come to lie in its place.
    const { left, right, top, bottom } = control.getBoundingClientRect();
    return left <= first.x && first.x < right && top <= first.y && first.y < bottom;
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
      isRepeat ||= first !== null && event.detail === 2;
      if (!isRepeat) keep(null);
      stopRepeat(event);
    },
    contextmenu: stopRepeat,
    click(event) {
      stopRepeat(event);
      // A click from the keyboard or from a script has no count, and is always meant.
      if (event.detail > 0) {
        const control = event.target.closest?.(CONTROLS);
        if (isRepeat && control && isUnmeant(control)) {
          stop(event);
        } else if (isRepeat || event.target.closest?.(STARTERS)) {
          keep({ x: event.clientX, y: event.clientY, at: eventTime(event) });
          pressed = control;
        }
      }
      isRepeat = false;
    },
    // A form that has been changed may be sent again at once.
    input() {
      keep(null);
      isRepeat = false;
    },
  };
  for (const [type, listener] of Object.entries(listeners)) {
    addEventListener(type, listener, { capture: true });
  }

  addEventListener("pageshow", ({ persisted }) => persisted && load());
  load();
}
