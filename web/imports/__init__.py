"""Imports replays and boards from other Minesweeper programs' files."""
