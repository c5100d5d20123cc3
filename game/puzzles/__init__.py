"""This package makes and checks puzzles, in which the player has to find a provably safe cell."""
