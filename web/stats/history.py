"""One page of a player's history of games.

Only finished games count toward a page's length. Unfinished games between them are collapsed into
one line, so a player who restarts often still sees a full page of results.
"""

from collections.abc import Container
from itertools import groupby
from typing import NamedTuple

from sqlalchemy import func, select

from models import GameRecord, db
from web.queries.game_summary import GameSummary
from web.queries.games import list_newest
from web.stats.history_filters import HistoryFilters
from web.stats.queries import counts_in_stats


class UnfinishedRun(NamedTuple):
    """Consecutive games that were left unfinished, with `after` < `created_at` <= `until`."""

    games: int
    after: int
    until: int


def count_games(player_id: str, filters: HistoryFilters) -> int:
    """Count the games that match the filters and count toward a page's length."""
    conditions = *counts_in_stats(player_id), *filters.conditions, filters.fills_page
    return db.session.execute(select(func.count()).where(*conditions)).scalar_one()


def list_games(
    player_id: str, filters: HistoryFilters, in_play: Container[str], skip: int, limit: int | None
) -> list[GameSummary | UnfinishedRun]:
    """Return a page's lines. `skip` and `limit` are in games that count toward its length."""
    game, fills_page, order = GameRecord, filters.fills_page, filters.order
    ahead = func.count().filter(fills_page).over(order_by=order, rows=(None, -1))
    games = (
        select(game.id, game.created_at, fills_page.label("fills_page"), ahead.label("ahead"))
        .add_columns(func.row_number().over(order_by=order).label("place"))
        .where(*counts_in_stats(player_id), *filters.conditions)
        .subquery()
    )
    on_page = select(games).where(games.c.ahead >= skip).order_by(games.c.place)
    if limit:
        on_page = on_page.where(games.c.ahead < skip + limit)

    lines: list[str | UnfinishedRun] = []
    rows = db.session.execute(on_page)
    for is_left, group in groupby(rows, lambda row: not row.fills_page and row.id not in in_play):
        made = {row.id: row.created_at for row in group}
        if is_left and len(made) > 1:
            lines.append(UnfinishedRun(len(made), min(made.values()) - 1, max(made.values())))
        else:
            lines += made
    ids = [line for line in lines if isinstance(line, str)]
    records = list_newest(game.id.in_(ids), limit=len(ids))
    by_id = {record.id: GameSummary.from_record(record) for record in records}
    # A game is missing if it was deleted between the two queries.
    found = (by_id.get(line) if isinstance(line, str) else line for line in lines)
    return [line for line in found if line]
