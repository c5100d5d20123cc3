"""Gathers the admin page's figures and warnings about the database, proxies and settings."""

import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from ipaddress import ip_address
from pathlib import Path

from flask import current_app, request
from sqlalchemy import Row, func, select, text
from werkzeug.http import parse_list_header

from game.messages import Message, msg
from models import GameRecord, db
from web.clock import DAY_MS, end_of_day, today
from web.database.connection import is_read_only
from web.database.startup_checks import is_temporary
from web.queries.games import PLAYED_HERE

LOW_DISK_BYTES = 100 * 10**6
DAYS = 14


@dataclass(frozen=True)
class DatabaseInfo:
    name: str
    size: int
    free: int | None  # This many bytes are free on the disk. Only SQLite knows.


@dataclass(frozen=True)
class RequestOrigin:
    address: str
    scheme: str
    forwarded_for: list[str]
    proxies: int
    trusted: int

    @property
    def is_local(self) -> bool:
        try:
            return not self.proxies and ip_address(self.address).is_loopback
        except ValueError:
            return False


def count_daily_activity() -> dict[date, Row[int, int]]:
    players = func.count(GameRecord.player_id.distinct()).label("players")
    counts = select(players, func.count().label("games")).where(PLAYED_HERE)
    days = {}
    for day in (today() - timedelta(back) for back in range(DAYS)):
        is_then = GameRecord.created_at.between(end_of_day(day) - DAY_MS, end_of_day(day) - 1)
        days[day] = db.session.execute(counts.where(is_then)).one()
    return days


def describe_database() -> DatabaseInfo:
    if db.engine.name != "sqlite":
        size = db.session.scalar(text("SELECT pg_database_size(current_database())"))
        return DatabaseInfo("PostgreSQL", size, None)
    pages, each = (db.session.scalar(text(f"PRAGMA page_{of}")) for of in ("count", "size"))
    file = db.engine.url.database
    free = shutil.disk_usage(Path(file).parent).free if file else None
    return DatabaseInfo("SQLite", pages * each, free)


def describe_request() -> RequestOrigin:
    """Describe the current request. Each entry of X-Forwarded-For counts as one proxy."""
    entries = parse_list_header(request.headers.get("X-Forwarded-For", ""))
    proxies = len(entries) or int("X-Forwarded-Proto" in request.headers)
    trusted = current_app.config["TRUSTED_PROXIES"]
    return RequestOrigin(request.remote_addr or "", request.scheme, entries, proxies, trusted)


def generate_warnings(database: DatabaseInfo, route: RequestOrigin) -> Iterator[Message]:
    url = current_app.config["SQLALCHEMY_DATABASE_URI"]
    if database.name == "SQLite" and not url.database:
        yield msg("The database is in memory, and is lost when the server stops.")
    elif is_temporary(current_app):
        yield msg(
            "%(platform)s wipes this disk at every deploy, and all games and scores with it. "
            "Set DATABASE_URL to a file on a volume, or to PostgreSQL.",
            platform=current_app.config["PLATFORM"],
        )
    if is_read_only(url):
        yield msg("The database is read-only, so no move can be played.")
    if database.free is not None and database.free < LOW_DISK_BYTES:
        yield msg("The disk is nearly full. Prune old games, or make it larger.")

    if route.trusted < route.proxies:
        yield msg(
            "TRUSTED_PROXIES is too low: players share a proxy’s address and its rate limits. "
            "Set it to %(count)s.",
            count=route.proxies,
        )
    elif route.trusted > route.proxies:
        yield msg(
            "TRUSTED_PROXIES is too high: a visitor can choose their own address, and escape "
            "the rate limits. Set it to %(count)s.",
            count=route.proxies,
        )
    if route.scheme != "https" and not route.is_local:
        yield msg("The app sees plain http, so cookies and your token may travel unencrypted.")

    if_off = {
        "RATELIMIT_ENABLED": msg("Rate limits are off, also for guessing the token."),
        "FAIR_PLAY": msg("FAIR_PLAY is off, so a program’s win ranks as a person’s."),
        "CONTACT": msg("CONTACT is not set, so the privacy page can’t say how to reach you."),
    }
    yield from (warning for name, warning in if_off.items() if not current_app.config[name])
