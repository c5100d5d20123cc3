"""Minesweeper in plain Python: no web, no database, no clock and no global randomness."""
