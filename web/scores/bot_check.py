"""Judging a stored win by its pace."""

from dataclasses import dataclass

from game import bot_detection
from game.metrics import Figures
from models import GameRecord
from web.queries.games import load_secret_recording


@dataclass(frozen=True)
class Evidence:
    """What helps a person to judge a win. A figure is None where the game can't give it."""

    moves_a_second: float | None
    speed: float | None
    """In 3BV/s."""
    unevenness: float | None
    """See `game.bot_detection.unevenness`."""


def is_too_fast(record: GameRecord) -> bool:
    """For a won game. One whose log is pruned is judged by its time and 3BV alone."""
    figures = _figures(record)
    if bot_detection.is_too_fast(figures, timed_moves=0):
        return True
    # A person's time is long enough even if every move counts, so the log is seldom read.
    if record.is_pruned or not bot_detection.is_too_fast(figures, timed_moves=record.moves - 1):
        return False
    return bot_detection.is_too_fast(
        figures, len(bot_detection.move_times(load_secret_recording(record)))
    )


def gather_evidence(record: GameRecord) -> Evidence:
    """For a won game that is not pruned. It plays the whole log again."""
    figures = _figures(record)
    times = bot_detection.move_times(load_secret_recording(record))
    moves_a_second = len(times) * 1000 / figures.ms if figures.ms else None
    return Evidence(moves_a_second, figures.speed, bot_detection.unevenness(times))


def _figures(record: GameRecord) -> Figures:
    if record.figures is None:
        raise ValueError(f"game {record.id} is not over")
    return record.figures
