"""Judging a stored win by its pace."""

from dataclasses import dataclass

from game import bot_detection
from game.metrics import Metrics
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
    metrics = _figures(record)
    if bot_detection.is_too_fast(metrics, timed_moves=0):
        return True
    # A person's time is long enough even if every move counts, so the log is seldom read.
    if record.is_pruned or not bot_detection.is_too_fast(metrics, timed_moves=record.moves - 1):
        return False
    return bot_detection.is_too_fast(
        metrics, len(bot_detection.get_move_times(load_secret_recording(record)))
    )


def gather_evidence(record: GameRecord) -> Evidence:
    """For a won game that is not pruned. It plays the whole log again."""
    metrics = _figures(record)
    times = bot_detection.get_move_times(load_secret_recording(record))
    moves_a_second = len(times) * 1000 / metrics.ms if metrics.ms else None
    return Evidence(moves_a_second, metrics.speed, bot_detection.timing_variation(times))


def _figures(record: GameRecord) -> Metrics:
    if record.metrics is None:
        raise ValueError(f"game {record.id} is not over")
    return record.metrics
