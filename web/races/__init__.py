"""Races, in which a class or a few friends play the same board at the same time."""
