"""The course of lessons, which are played on the board."""
