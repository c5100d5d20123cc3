from collections.abc import Collection
from typing import NamedTuple

from flask import url_for

from models import GameRecord
from web import clock
from web.queries.daily_attempts import count_streak
from web.queries.games import list_newest
from web.stats.loss_causes import LossCauses, count_loss_causes
from web.stats.slowdowns import Slowdowns, find_slowdowns
from web.stats.summaries import GameKind, Summary, summarize_games

MAX_OPEN_CARDS = 4
"""Cards beyond this number start collapsed, so that the history is never far down the page."""
MAX_CUSTOM_CARDS = 20
"""Only this many of the most recently played custom boards get a card."""
LATEST_LOSSES = 200


class Card(NamedTuple):
    kind: GameKind
    summary: Summary
    causes: LossCauses
    best_urls: dict[str, str]
    """The keys `time`, `speed`, `efficiency` and `streak` link to the games with those bests."""
    is_open: bool
    slowdowns: Slowdowns | None


def build_cards(player_id: str, in_play: Collection[str]) -> tuple[list[Card], list[Summary]]:
    """Return the cards, and the summaries of the custom boards that get none.

    Ranked games come first and imports last, and then the most played.
    """
    summaries = summarize_games(player_id, in_play)
    custom = sorted((k for k in summaries if k.board), key=lambda k: -summaries[k].last_played_at)
    others = [summaries.pop(kind) for kind in custom[MAX_CUSTOM_CARDS:]]
    kinds = sorted(summaries, key=lambda k: (k.is_import, k.is_unranked, -summaries[k].games))
    by_games = sorted(kinds, key=lambda kind: (kind.is_import, -summaries[kind].games))
    main = [*by_games[:1], *(kind for kind in by_games[1:] if not kind.is_unranked)]
    cards = []
    for kind in kinds:
        summary = summaries[kind]
        if kind.is_daily and not kind.is_unranked:  # A missed day ends this streak too.
            summary.streak = count_streak(clock.today(), player_id)
        causes = count_loss_causes(summary.lost_ids[-LATEST_LOSSES:])
        is_open = kind in main[:MAX_OPEN_CARDS]
        slowdowns = find_slowdowns([win.game_id for win in summary.wins]) if is_open else None
        cards.append(Card(kind, summary, causes, _best_urls(summary), is_open, slowdowns))
    return cards, others


def _best_urls(summary: Summary) -> dict[str, str]:
    wins = {"time": summary.quickest, "speed": summary.highest_speed}
    wins["efficiency"] = summary.most_efficient
    ids = {name: win.game_id for name, win in wins.items() if win}
    ids["streak"] = summary.longest_streak_id
    urls = {each.id: _url(each) for each in list_newest(GameRecord.id.in_(ids.values()), limit=4)}
    return {name: urls[game_id] for name, game_id in ids.items() if game_id in urls}


def _url(record: GameRecord) -> str:
    if record.is_pruned or record.is_layout_secret:
        return url_for("play.show", game_id=record.id)
    return url_for("replay.show", game_id=record.id, move=0)
