"""Reads a player's progress in the lessons."""

from game.lessons.course import LESSONS


def get_progress(player):
    return [int(bar["value"]) for bar in player.get("/learn").all("progress")][-len(LESSONS) :]


ONE_ONE = "/learn/one-one"
