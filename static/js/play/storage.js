/** Run `action` on "localStorage" or "sessionStorage". Return null if that is blocked or full. */
export function withStorage(name, action) {
  try {
    return action(window[name]);
  } catch {
    return null;
  }
}
