// These timers run inside the game page. Most leave a promise of their figure in `result`.
window.probes = {
  /** Times how long the cell takes to open after the next release of a button. */
  watch(id) {
    const options = { capture: true, once: true };
    let released;
    addEventListener("mouseup", () => (released = performance.now()), options);
    this.result = new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        const cell = document.getElementById(id);
        if (cell.dataset.state !== "open" || released === undefined) return;
        cell.getBoundingClientRect();
        resolve(performance.now() - released);
        observer.disconnect();
      });
      observer.observe(document.getElementById("board"), {
        subtree: true,
        childList: true,
        attributes: true,
      });
    });
  },

  /** Times every click from now on until its cell is open, and collects the results in `times`. */
  watchAll() {
    const released = new Map();
    this.times = [];
    addEventListener("mouseup", ({ target }) => released.set(target, performance.now()), true);
    new MutationObserver(() => {
      for (const [cell, at] of released) {
        if (cell.dataset.state !== "open") continue;
        cell.getBoundingClientRect();
        this.times.push(performance.now() - at);
        released.delete(cell);
      }
    }).observe(document.getElementById("board"), { subtree: true, attributes: true });
  },

  /** Times a bare fetch that starts at the next release of a button. */
  watchFetch(url) {
    this.result = new Promise((resolve) => {
      const send = async () => {
        const released = performance.now();
        await (await fetch(url, { method: "POST" })).text();
        resolve(performance.now() - released);
      };
      addEventListener("mouseup", send, { capture: true, once: true });
    });
  },

  /** Drags the replay slider from end to start, and returns how long each stride took to draw. */
  async scrub(strides) {
    const scrubber = document.getElementById("scrubber");
    const times = [];
    for (let stride = strides - 1; stride >= 0; stride--) {
      await new Promise(requestAnimationFrame);
      const start = performance.now();
      scrubber.value = (scrubber.max * stride) / strides;
      scrubber.dispatchEvent(new Event("input"));
      document.getElementById("board").getBoundingClientRect();
      times.push(performance.now() - start);
    }
    return times;
  },

  /** Counts the frames from the next press of a button until the cell looks different. */
  watchFrames(id) {
    const look = () => {
      const cell = document.getElementById(id);
      return getComputedStyle(cell).borderTopColor + getComputedStyle(cell, "::before").maskImage;
    };
    const before = look();
    this.result = new Promise((resolve) => {
      const count = (frames) =>
        requestAnimationFrame(() => (look() === before ? count(frames + 1) : resolve(frames)));
      addEventListener("mousedown", () => count(1), { capture: true, once: true });
    });
  },
};
