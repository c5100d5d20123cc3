"""Compares a database that has a million games with one that has a thousand.

`python -m bench.large_database 20000` tries another size.
"""

import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from flask import Flask
from sqlalchemy import text

from bench import report
from bench.baseline_app import create_site
from bench.boards import striped
from bench.client import WsgiPlayer
from bench.databases import each_database
from models import db
from web.clock import now
from web.scores.leaderboard import Leaderboard
from web.scores.measures import MEASURES, TIME
from web.scores.periods import ALL_TIME, period_keys
from web.scores.save_scores import programs_ranking

RANKING = "beginner/classic/random"
TOKEN = "a token for the benchmark"
_NUMBERS = (
    "WITH RECURSIVE n(i) AS (SELECT CAST(1 AS BIGINT) UNION ALL SELECT i + 1 FROM n WHERE i < {})"
)
_GAME = "CAST(i * 2654435761 % 4294967311 AS TEXT)"  # These ids are scattered, as real ones are.


def run(folder: Path, many: int = 1_000_000) -> None:
    for kind, new_database in each_database(folder):
        small, large = (_filled(new_database(), games) for games in (1000, many))
        _measure(f"{kind}, {many:,} games", small, large)
        for app in (small, large):
            with app.app_context():
                db.engine.dispose()


def _filled(database: str, games: int) -> Flask:
    """Return an app with ten games and two wins for each player, all won today in a single table.

    Every name is new and every score notable. Half of the wins are programs', and the operator has
    undone one action for each player.
    """
    app = create_site({"DATABASE_URL": database, "RATELIMIT_ENABLED": False, "ADMIN_TOKEN": TOKEN})
    players, moment = games // 10, now()
    player = f"CAST(i % {players} AS TEXT)"
    statements = [
        f"""{_NUMBERS.format(players)} INSERT INTO players (id, name, named_at)
            SELECT {player}, 'Player ' || i, {moment} - i FROM n""",
        f"""{_NUMBERS.format(games)} INSERT INTO games (id, player_id, created_at, level, variant,
            no_guess, width, height, positive_mines, negative_mines, state, moves, clock_ms,
            updated_at, bbbv, bbbv_cleared, layout, cells)
            SELECT {_GAME}, {player}, {moment} - i, 'beginner', 'classic', false, 9, 9, 10, 0,
            'won', 1, 9000, {moment}, 20, 20, '{"." * 81}', '{"." * 81}' FROM n""",
        "INSERT INTO batches SELECT id, 'first', 1, 0, 'reveal:4,4' FROM games",
        f"""{_NUMBERS.format(2 * players)} INSERT INTO scores (id, game_id, player_id, name,
            ranking, ms, bbbv, won_at, is_notable, is_program) SELECT i, {_GAME}, {player},
            'Player ' || i, '{RANKING}', 2000 + i * 7919 % 90000, 20, {moment}, true, i > {players}
            FROM n""",
        f"""INSERT INTO actions (kind, at, undone_at, player_id, details)
            SELECT 'hide-score', won_at, won_at, player_id, '{{"score": ' || id || '}}'
            FROM scores WHERE id <= {players}""",
        *(
            f"""INSERT INTO standings SELECT player_id,
                CASE WHEN is_program THEN '{programs_ranking(RANKING)}' ELSE ranking END,
                '{period}', '{measure}', name, ms, id FROM scores"""
            for period in period_keys(moment).values()
            for measure in (MEASURES if period == ALL_TIME else [TIME.name])
        ),
    ]
    with app.app_context(), db.engine.connect() as connection:
        connection.execution_options(isolation_level="AUTOCOMMIT")
        for statement in statements:
            connection.execute(text(statement))
        if db.engine.name == "postgresql":
            connection.execute(text("VACUUM ANALYZE"))  # Autovacuum would do this in time.
    return app


def _in_turn(*timers: Callable[[], float], rounds: int) -> list[float]:
    taken = [[timer() for timer in timers] for _ in range(rounds)]
    return [median(column) for column in zip(*taken, strict=True)]


def _mover(client: WsgiPlayer) -> Callable[[], float]:
    board, cells = striped(30, 16)
    client.start(board=board)
    return lambda: client.play("reveal:{},{}".format(*cells.pop()))


def _operators_page(app: Flask) -> Callable[[], float]:
    operator = app.test_client()
    operator.post("/admin", data={"token": TOKEN})

    def load() -> None:
        if "data-score" not in operator.get("/admin").text:
            raise RuntimeError("The operator's page shows no score")

    return partial(report.timed, load)


def _measure(kind: str, small: Flask, large: Flask) -> None:
    clients = WsgiPlayer(large), WsgiPlayer(small)
    many, few = _in_turn(*map(_mover, clients), rounds=200)
    report.ratio(f"{kind}: a move", many, "a thousand", few, 2)
    for period in period_keys(now()):
        pages = (partial(client.time, f"/scores?period={period}", "GET") for client in clients)
        many, few = _in_turn(*pages, rounds=40)
        report.ratio(f"... the top of the table for period={period}", many, "a thousand", few, 2)
    pages = (partial(clients[0].time, f"/scores?by={name}", "GET") for name in MEASURES)
    by_time, *others = _in_turn(*pages, rounds=40)
    report.ratio("... the slowest table by another measure", max(others), "by time", by_time, 2)
    many, few = _in_turn(_operators_page(large), _operators_page(small), rounds=5)
    report.ratio("... the operator's page", many, "a thousand", few, None)

    with large.app_context():
        count = text(f"""SELECT count(*) FROM standings
            WHERE ranking = '{RANKING}' AND period = 'all' AND measure = 'time'""")
        ranking, counting = _in_turn(
            partial(report.timed, lambda: Leaderboard(RANKING, ALL_TIME).rank(10**6, 0)),
            partial(report.timed, lambda: db.session.scalar(count)),
            rounds=20,
        )
    report.ratio("... the rank of the last player", ranking, "a bare count", counting, None)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        run(Path(scratch), *map(int, sys.argv[1:2]))
