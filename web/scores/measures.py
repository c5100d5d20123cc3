"""The ways of ranking wins. Each row of `MEASURES` gives every level a leaderboard."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from game.messages import Message, Percent, msg, nmsg
from game.metrics import bbbv_per_second
from web.rendering.jinja_setup import decimal, duration


@dataclass(frozen=True)
class Measure:
    name: str
    title: Message
    figure: Callable[[Any, int], float | None]
    """Given a score and the streak that it reached, return its figure, or None to leave it out."""
    write: Callable[[Any], object]
    sign: int = -1
    """This is 1 if the lowest figure is best, and -1 if the highest is."""


def _time_without_flags(score: Any, _streak: int) -> int | None:
    return None if score.has_flagged else score.ms


def _write_wins(wins: int) -> Message:
    return nmsg("%(num)s win", "%(num)s wins", wins)


TIME = Measure("time", msg("Time"), lambda score, _: score.ms, duration, sign=1)
STREAK = Measure("streak", msg("Streak"), lambda _, streak: streak, _write_wins)
_MEASURE_LIST = (
    TIME,
    Measure("no-flags", msg("No flags"), _time_without_flags, duration, sign=1),
    Measure("speed", msg("3BV/s"), lambda score, _: bbbv_per_second(score.bbbv, score.ms), decimal),
    Measure(
        "efficiency",
        msg("Efficiency"),
        lambda score, _: 100 * score.bbbv / score.moves,
        lambda percent: Percent(percent / 100),
    ),
    STREAK,
)
MEASURES = {measure.name: measure for measure in _MEASURE_LIST}
"""Standings are stored under these names. A new measure ranks the wins from then on."""
