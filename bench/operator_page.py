"""Compares the operator's page on a site with 100,000 games and on one with a thousand."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from flask import Flask
from sqlalchemy import text

from bench import report
from bench.baseline_app import create_site
from bench.databases import each_database
from models import db
from web.admin.site_status import DAYS
from web.clock import DAY_MS, now

TOKEN = "a token for the benchmark"
_NUMBERS = """WITH RECURSIVE n(i) AS
    (SELECT CAST(0 AS BIGINT) UNION ALL SELECT i + 1 FROM n WHERE i + 1 < :count)"""


def run(folder: Path) -> None:
    for kind, new_database in each_database(folder):
        sites = [_site(new_database(), games) for games in (100_000, 1000)]
        large, small = map(_visit, sites)
        taken = [(report.timed(large), report.timed(small)) for _ in range(5)]
        many, few = map(median, zip(*taken, strict=True))
        report.ratio(f"{kind}: /admin", many, "1,000 games", few, None)
        for app in sites:
            with app.app_context():
                db.engine.dispose()


def _site(database: str, games: int) -> Flask:
    """Return an app with ten games for each player, all within the days that the page shows."""
    app = create_site({"DATABASE_URL": database, "ADMIN_TOKEN": TOKEN})
    players = f"{_NUMBERS} INSERT INTO players (id) SELECT 'p' || (10000000 + i) FROM n"
    made = f"{now()} - i * {(DAYS - 1) * DAY_MS // games}"
    lost = f"""{_NUMBERS} INSERT INTO games (id, player_id, created_at, updated_at, level, variant,
        no_guess, width, height, positive_mines, negative_mines, state, moves, clock_ms, cells)
        SELECT 'g' || (10000000 + i), 'p' || (10000000 + i / 10), {made}, {made}, 'beginner',
        'classic', false, 9, 9, 10, 0, 'lost', 5, 3000, '' FROM n"""
    with app.app_context():
        db.session.execute(text(players), {"count": games // 10})
        db.session.execute(text(lost), {"count": games})
        if db.engine.name == "postgresql":
            db.session.execute(text("ANALYZE"))  # Autovacuum would do this in time.
        db.session.commit()
    return app


def _visit(app: Flask) -> Callable[[], object]:
    browser = app.test_client()
    assert browser.post("/admin", data={"token": TOKEN}).status_code == 303
    return partial(browser.get, "/admin")
