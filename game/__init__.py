"""This package is Minesweeper itself. It uses no web, database, clock or global randomness."""
