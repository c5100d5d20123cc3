"""The analysis board, where anyone can draw or paste a position and see what follows from it."""
