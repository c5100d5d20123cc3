// Takes a member from a replay back to the race when its next round begins.

document.getElementById("race-return").addEventListener("htmx:after:settle", ({ target }) => {
  if (target.dataset.leaveUrl) location.replace(target.dataset.leaveUrl);
});
