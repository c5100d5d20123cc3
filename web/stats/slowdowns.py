"""Adds up where the time and the clicks of a player's latest wins went."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from game.pace import Hesitation, Waste, find_wasted_clicks, list_hesitations
from game.replay import build_replay
from models import GameRecord
from web.queries.games import list_newest, load_recording

LATEST_WINS = 5
MAX_MOVES = 1000
"""Each win is played again for this, so longer ones are left out."""


class Slowdowns(NamedTuple):
    wins: int
    hesitating: float
    """This is the share of the time that went to hesitations."""
    longest: tuple[Hesitation, str] | None
    """This is the longest hesitation, with its game's id."""
    wasted: float
    """This is the share of the clicks that gained nothing."""
    commonest_waste: Waste | None


def find_slowdowns(win_ids: Sequence[str]) -> Slowdowns | None:
    latest = list_newest(GameRecord.id.in_(win_ids[-LATEST_WINS:]), limit=LATEST_WINS)
    wins = [win for win in latest if win.moves <= MAX_MOVES and not win.is_pruned]
    if not (total_ms := sum(win.clock_ms for win in wins)):
        return None
    hesitations, wasted, clicks = [], Counter[Waste](), 0
    for win in wins:
        replay = build_replay(load_recording(win), 0)
        hesitations += [(each, win.id) for each in list_hesitations(replay)]
        wasted.update({kind: len(moves) for kind, moves in find_wasted_clicks(replay).items()})
        clicks += win.moves - win.turned_flags
    return Slowdowns(
        len(wins),
        hesitating=sum(each.ms for each, _ in hesitations) / total_ms,
        longest=max(hesitations, default=None),
        wasted=wasted.total() / clicks,
        commonest_waste=max(wasted, key=wasted.__getitem__, default=None),
    )
