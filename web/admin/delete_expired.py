"""Deletes expired data on a timer, as the privacy page promises, even if nobody visits."""

from flask import Flask, current_app

from models import DeviceCode, GameRecord, Race, RevokedSignIn, db
from web import jobs
from web.admin import prune_games
from web.clock import now
from web.database import sqlite_files
from web.queries.games import UNSTARTED_DAYS
from web.queries.races import expiry_cutoff


def init_app(app: Flask) -> None:
    jobs.schedule(app, delete_expired, seconds=60)
    jobs.schedule(app, prune_old_games, seconds=3600)  # This reads every game, so it runs seldom.


def delete_expired() -> None:
    prune_games.delete_rows(Race, Race.active_at <= expiry_cutoff())
    prune_games.delete_rows(DeviceCode, DeviceCode.expires_at <= now())
    prune_games.delete_rows(RevokedSignIn, RevokedSignIn.expires_at <= now())
    prune_games.delete_rows(GameRecord, prune_games.is_unstarted_for(UNSTARTED_DAYS))
    sqlite_files.checkpoint_wal(db.engine)  # SQLite's write-ahead log still holds deleted names.


def prune_old_games() -> None:
    if days := current_app.config["KEEP_DAYS"]:
        prune_games.prune(days)
