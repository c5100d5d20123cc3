// Telling the style sheet the board's shape, since the security policy forbids style attributes.

export function shape(game) {
  game.style.setProperty("--columns", game.dataset.width);
  game.style.setProperty("--rows", game.dataset.height);
}
