"""The files of other Minesweeper programs: bytes to and from a game."""
