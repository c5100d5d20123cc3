// A member who is watching a replay is taken to the race when its next round begins.

const progress = () => document.getElementById("race-progress");
const around = document.getElementById("race-return");

around.addEventListener("htmx:after:settle", () => {
  const url = progress()?.dataset.leaveUrl;
  if (url) location.replace(url);
});

around.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
  if (ctx.response.status === 404) setTimeout(() => around.remove());
});
