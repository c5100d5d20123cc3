"""Reads a player's progress in the lessons."""

from game.lessons.course import LESSONS

ONE_ONE = "/learn/one-one"


def get_progress(player):
    """Return how many steps of each lesson the player has done."""
    return [int(bar["value"]) for bar in player.get("/learn").all("progress")][-len(LESSONS) :]
