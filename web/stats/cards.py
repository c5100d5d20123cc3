"""What the page shows of each kind of game: its summary, and what a tally can't hold."""

from dataclasses import replace
from typing import NamedTuple

from flask import url_for

from models import GameRecord
from web.core import clock
from web.stats.causes import Causes, causes_of
from web.stats.summaries import Kind, Ledger, Summary
from web.store.attempts import daily_streak
from web.store.games import newest

MOST_OPEN = 4
"""Other cards are folded, so that the history is never far down."""


class Card(NamedTuple):
    kind: Kind
    summary: Summary
    causes: Causes
    best_urls: dict[str, str]
    """By the names in `Summary.best_games`."""
    is_open: bool


def cards_of(player_id: str, ledger: Ledger) -> list[Card]:
    ids = {each for summary in ledger.by_kind.values() for each in summary.best_games.values()}
    urls = {record.id: _url(record) for record in newest(GameRecord.id.in_(ids), limit=len(ids))}
    shown_open = _main_kinds(ledger)
    return [
        Card(
            kind,
            _as_of_today(player_id, kind, summary) if kind.is_daily else summary,
            causes_of(summary.losses),
            {name: urls[each] for name, each in summary.best_games.items() if each in urls},
            kind in shown_open,
        )
        for kind, summary in ledger.summaries
    ]


def _main_kinds(ledger: Ledger) -> list[Kind]:
    """The kind that is played most, and then ranked ones. Imports only if there is nothing else."""
    kinds = [kind for kind, _summary in ledger.summaries]
    by_games = sorted(kinds, key=lambda kind: (kind.is_import, -ledger.by_kind[kind].games))
    return [*by_games[:1], *(kind for kind in by_games[1:] if not kind.is_unranked)][:MOST_OPEN]


def _as_of_today(player_id: str, kind: Kind, summary: Summary) -> Summary:
    """A daily streak ends as days pass, with no game to say so."""
    if kind.is_unranked:
        return summary
    return replace(summary, streak=daily_streak(clock.today(), player_id))


def _url(record: GameRecord) -> str:
    if record.is_pruned or record.is_sealed:
        return url_for("play.show", game_id=record.id)
    return url_for("replay.show", game_id=record.id, move=0)
