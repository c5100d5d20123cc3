"""The cards of the statistics page, one for each kind of game."""

from collections.abc import Collection
from typing import NamedTuple

from flask import url_for

from models import GameRecord
from web import clock
from web.queries.daily_attempts import daily_streak
from web.queries.games import newest
from web.stats.loss_causes import Causes, causes_of
from web.stats.summaries import Kind, Summary, summaries_of

MOST_OPEN = 4
"""Other cards are folded, so that the history is never far down."""
CUSTOM_BOARDS = 20
"""So many custom boards get a card: those that were played last."""
LATEST_LOSSES = 200


class Card(NamedTuple):
    kind: Kind
    summary: Summary
    causes: Causes
    best_urls: dict[str, str]
    """The games with the best `time`, `speed` and `streak`."""
    is_open: bool


def cards_of(player_id: str, in_play: Collection[str]) -> tuple[list[Card], list[Summary]]:
    """Return the cards, and the summaries of the custom boards that get none.

    Ranked games come first and imports last, and then the most played.
    """
    summaries = summaries_of(player_id, in_play)
    custom = sorted((k for k in summaries if k.board), key=lambda k: -summaries[k].last_played_at)
    others = [summaries.pop(kind) for kind in custom[CUSTOM_BOARDS:]]
    kinds = sorted(summaries, key=lambda k: (k.is_import, k.is_unranked, -summaries[k].games))
    by_games = sorted(kinds, key=lambda kind: (kind.is_import, -summaries[kind].games))
    main = [*by_games[:1], *(kind for kind in by_games[1:] if not kind.is_unranked)][:MOST_OPEN]
    cards = []
    for kind in kinds:
        summary = summaries[kind]
        if kind.is_daily and not kind.is_unranked:  # This streak also ends as days pass.
            summary.streak = daily_streak(clock.today(), player_id)
        causes = causes_of(summary.lost_ids[-LATEST_LOSSES:])
        cards.append(Card(kind, summary, causes, _best_urls(summary), kind in main))
    return cards, others


def _best_urls(summary: Summary) -> dict[str, str]:
    wins = {"time": summary.quickest, "speed": summary.highest_speed}
    ids = {name: win.game_id for name, win in wins.items() if win}
    ids["streak"] = summary.longest_streak_id
    urls = {each.id: _url(each) for each in newest(GameRecord.id.in_(ids.values()), limit=3)}
    return {name: urls[game_id] for name, game_id in ids.items() if game_id in urls}


def _url(record: GameRecord) -> str:
    if record.is_pruned or record.is_sealed:
        return url_for("play.show", game_id=record.id)
    return url_for("replay.show", game_id=record.id, move=0)
