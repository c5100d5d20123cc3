"""A class or a few friends on the same board, live."""
