"""Puzzles: positions in which the player finds a cell that is provably safe."""
