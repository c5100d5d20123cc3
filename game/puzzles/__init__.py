"""Positions in which the player has to find a cell that is provably safe."""
