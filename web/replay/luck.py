"""The chance of surviving the guesses that a game made."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import prod

from sqlalchemy import select

from game.review import find_moves_to_judge
from game.solver.verdicts import Verdict
from models import GameRecord, ReviewedMove, db
from web.i18n import _, get_language
from web.queries.games import load_recording
from web.rendering.jinja_setup import risk

GUESSES = (Verdict.FORCED_GUESS, Verdict.NEEDLESS_GUESS)
SMALL_CHANCE = 0.1
LONGEST_ODDS = 10**12


@dataclass(frozen=True)
class Luck:
    guesses: int
    chance: float
    unknown: int
    """This counts the moves that were too hard to judge. They are left out of `chance`."""

    @classmethod
    def from_moves(cls, judged: Iterable[ReviewedMove]) -> "Luck":
        moves = list(judged)
        chances = [1 - (move.odds or 0) for move in moves if move.verdict in GUESSES]
        unknown = sum(move.verdict == Verdict.UNKNOWN for move in moves)
        return cls(len(chances), prod(chances, start=1.0), unknown)

    @classmethod
    def from_game(cls, game_id: str) -> "Luck":
        judged = select(ReviewedMove).filter_by(game_id=game_id)
        not_safe = judged.where(ReviewedMove.verdict != Verdict.SAFE.value)
        return cls.from_moves(db.session.scalars(not_safe))


def compute_survival_chance(record: GameRecord) -> float | None:
    """Return the chance of surviving a finished game's guesses, or None until all are judged."""
    judged = set(db.session.scalars(select(ReviewedMove.move).filter_by(game_id=record.id)))
    if record.is_pruned or record.moves not in judged:
        return None
    is_complete = judged.issuperset(find_moves_to_judge(load_recording(record)))
    return Luck.from_game(record.id).chance if is_complete else None


def format_chance(chance: float) -> str:
    if chance >= SMALL_CHANCE:
        return risk(chance)
    odds = round(1 / chance) if chance * LONGEST_ODDS > 1 else LONGEST_ODDS
    if odds == LONGEST_ODDS:
        return _("less than 1 in %(number)s", number=get_language().grouped(odds))
    return _("1 in %(number)s", number=get_language().grouped(odds))
