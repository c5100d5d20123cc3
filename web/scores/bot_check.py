"""Checks whether a win was played too fast to be a person's."""

from dataclasses import dataclass

from game import bot_detection
from game.metrics import Metrics
from models import GameRecord
from web.queries.games import load_secret_recording


@dataclass(frozen=True)
class Evidence:
    """Numbers that help the operator to judge a win. Each is None if the game can't give it."""

    moves_a_second: float | None
    speed: float | None
    """The speed is in 3BV per second."""
    unevenness: float | None
    """This says how much the gaps between moves vary. `game.bot_detection` computes it."""


def is_too_fast(record: GameRecord) -> bool:
    """Return whether a win was too fast for a person. Without a log, only time and 3BV count."""
    metrics = _get_metrics(record)
    if bot_detection.is_too_fast(metrics, timed_moves=0):
        return True
    # Most wins pass even if every move is counted against them, and then the log need not be read.
    if record.is_pruned or not bot_detection.is_too_fast(metrics, timed_moves=record.moves - 1):
        return False
    times = bot_detection.get_move_times(load_secret_recording(record))
    return bot_detection.is_too_fast(metrics, len(times))


def gather_evidence(record: GameRecord) -> Evidence:
    """Measure a win by playing its whole log again. The game must not be pruned."""
    metrics = _get_metrics(record)
    times = bot_detection.get_move_times(load_secret_recording(record))
    moves_a_second = len(times) * 1000 / metrics.ms if metrics.ms else None
    return Evidence(moves_a_second, metrics.speed, bot_detection.timing_variation(times))


def _get_metrics(record: GameRecord) -> Metrics:
    if record.metrics is None:
        raise ValueError(f"game {record.id} is not over")
    return record.metrics
