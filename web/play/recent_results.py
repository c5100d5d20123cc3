"""Loads what the side panel shows between games: the best time, and today at this level."""

from statistics import fmean
from typing import NamedTuple

from sqlalchemy import func, select

from game.levels import Settings
from game.rankings import level_ranking
from game.sources import Unranked
from game.view import State
from models import GameRecord, Standing, db
from web.clock import DAY_MS, now
from web.identity import player_id
from web.play.home_game import read_abandoned
from web.queries.games import PLAYED_HERE, find_latest_game
from web.queries.games_in_play import LatestGames
from web.scores.measures import TIME
from web.scores.periods import ALL_TIME
from web.scores.streaks import IS_BEGUN_ON_BOARD, board_parameters

_UNHELPED = None, Unranked.CUSTOM
"""Only wins with one of these reasons give a time, and add to the streak."""


class RecentResults(NamedTuple):
    settings: Settings
    best_ms: int | None
    games: int
    wins: int
    mean_ms: int | None
    streak: int
    """The streak may have begun before today."""


def load_recent_results(settings: Settings) -> RecentResults | None:
    """Return None for a newcomer, who has not finished any game."""
    if not find_latest_game(PLAYED_HERE, GameRecord.state.in_([State.WON, State.LOST])):
        return None
    game = GameRecord
    in_play = LatestGames.load(player_id()).in_play - read_abandoned()
    ended = *IS_BEGUN_ON_BOARD, game.id.not_in(in_play)
    is_by_person = game.unranked.is_distinct_from(Unranked.PROGRAM)
    board = board_parameters(settings, player_id())
    games = select(game.state, game.unranked, game.clock_ms).where(*ended, is_by_person)
    today = db.session.execute(games.where(game.started_at >= now() - now() % DAY_MS), board).all()
    wins = [each for each in today if each.state is State.WON]
    times = [win.clock_ms for win in wins if win.unranked in _UNHELPED]

    last_miss = select(game.started_at).where(*ended, game.state != State.WON)
    since = db.session.scalar(last_miss.order_by(game.started_at.desc()).limit(1), board) or 0
    run = db.session.execute(games.where(game.started_at > since), board)
    best = select(func.min(Standing.sort_key)).filter_by(
        player_id=player_id(), ranking=level_ranking(settings), period=ALL_TIME, measure=TIME.name
    )
    best_ms = db.session.scalar(best)
    return RecentResults(
        settings,
        best_ms=None if best_ms is None else round(best_ms),
        games=len(today),
        wins=len(wins),
        mean_ms=round(fmean(times)) if times else None,
        streak=sum(win.unranked in _UNHELPED for win in run),
    )
