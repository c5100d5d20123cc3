"""This package reads and writes the files of other Minesweeper programs."""
