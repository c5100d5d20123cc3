"""The game page: starting a game, showing it and playing moves in it."""
