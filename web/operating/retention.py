"""Deletes what /privacy says is not kept, on a timer, so that it needs no visitor."""

from flask import Flask, current_app

from models import DeviceCode, EndedSignIn, GameRecord, Race, db
from web.core import jobs
from web.core.clock import now
from web.core.db import sqlite_files
from web.operating import pruning
from web.store.games import UNSTARTED_DAYS
from web.store.races import oldest_kept


def init_app(app: Flask) -> None:
    jobs.repeat(app, delete_expired, seconds=60)
    jobs.repeat(app, prune_old_games, seconds=3600)  # It reads every game.


def delete_expired() -> None:
    pruning.delete_rows(Race, Race.active_at <= oldest_kept())
    pruning.delete_rows(DeviceCode, DeviceCode.expires_at <= now())
    pruning.delete_rows(EndedSignIn, EndedSignIn.expires_at <= now())
    pruning.delete_rows(GameRecord, pruning.is_unstarted_for(UNSTARTED_DAYS))
    sqlite_files.empty_log(db.engine)  # A deleted or replaced name stays readable in the log.


def prune_old_games() -> None:
    if days := current_app.config["KEEP_DAYS"]:
        pruning.prune(days)
