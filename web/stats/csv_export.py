"""A player's whole history as CSV. Scripts read it too, so it is the same in every language."""

from collections.abc import Container, Iterator
from typing import Any

from sqlalchemy import tuple_

from game.metrics import Metrics
from models import GameRecord, Score, db
from web.clock import to_datetime
from web.queries.player_names import visible_part
from web.rendering.csv_writer import CsvWriter, escape_text
from web.stats.queries import is_in_running_round, select_games

GAMES_AT_ONCE = 1000
HEADINGS = (
    *("name", "created_at", "source", "daily_date", "level", "variant", "no_guess"),
    *("width", "height", "mines", "result", "unranked", "time_ms", "moves"),
    *("bbbv", "bbbv_cleared", "bbbv_per_second", "efficiency", "url"),
)


def stream_history_csv(
    player_id: str, in_play: Container[str], sheet: CsvWriter, games_url: str
) -> Iterator[bytes]:
    """Yield the file in chunks, oldest game first. No connection is held while a chunk is sent."""
    db.session.close()
    yield sheet.header(HEADINGS)
    games = remaining = (
        select_games(player_id)
        .add_columns(Score.name, is_in_running_round().label("is_secret"))
        .outerjoin(Score, Score.game_id == GameRecord.id)
        .limit(GAMES_AT_ONCE)
    )
    while rows := db.session.execute(remaining).all():
        db.session.close()
        yield sheet.lines(_line(row, row.id in in_play, sheet, games_url) for row in rows)
        last = rows[-1].created_at, rows[-1].id
        remaining = games.where(tuple_(GameRecord.created_at, GameRecord.id) > last)


def _line(row: Any, is_in_play: bool, sheet: CsvWriter, games_url: str) -> list[object]:
    is_over = row.state.is_over
    made = to_datetime(row.created_at).isoformat(timespec="milliseconds").replace("+00:00", "Z")
    return [
        row.name and escape_text(row.name, visible_part(row.name)),
        *(made, row.source, row.day, row.level, row.variant, int(row.no_guess)),
        *(row.width, row.height, row.positive_mines + row.negative_mines),
        row.state if is_over else "playing" if is_in_play else "left",
        *(row.unranked, row.clock_ms if is_over else None, row.moves - row.turned_flags),
        *(_figures(row, sheet) if is_over and not row.is_secret else [None] * 4),
        games_url + row.id,
    ]


def _figures(row: Any, sheet: CsvWriter) -> tuple[object, ...]:
    metrics = Metrics(row.clock_ms, row.moves - row.turned_flags, row.bbbv, row.bbbv_cleared)
    rates = sheet.decimal(metrics.speed, 4), sheet.decimal(metrics.efficiency, 4)
    return metrics.bbbv, metrics.bbbv_cleared, *rates
