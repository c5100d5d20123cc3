"""The commands of `minesweeper`, `python app.py` and `flask`."""

import sqlite3
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TypeAlias

import click
from flask import Flask
from flask.cli import ScriptInfo
from sqlalchemy import func, select
from sqlalchemy.exc import SQLAlchemyError

from game.errors import GameError
from models import AdminAction, Score, db
from web import config, server
from web.admin import (
    action_log,
    backup,
    block_names,
    delete_expired,
    hide_scores,
    moderation,
    prune_games,
    reclassify_scores,
    restore,
    search,
)
from web.clock import to_datetime
from web.database import sqlite_files
from web.database.connection import describe_error
from web.queries.player_names import ANONYMOUS, name_key
from web.rendering.jinja_setup import duration

Factory: TypeAlias = Callable[..., Flask]
_ID = click.IntRange(1, 2**31 - 1)


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--host", help="Where to listen.  [default: HOST, or 127.0.0.1]")
@click.option("--port", type=click.IntRange(0, 65535), help="[default: PORT, or 8000]")
@click.option("--share", is_flag=True, help="Serve the local network, and print its address.")
@click.version_option(config.VERSION, message="minesweeper %(version)s")
@click.pass_context
def cli(context: click.Context, host: str | None, port: int | None, share: bool) -> None:
    """Serve Minesweeper or, with a command, work on the database that DATABASE_URL names."""
    if context.invoked_subcommand is not None:
        return
    if share and host:
        raise click.UsageError("--share listens on every network, so leave out --host.")
    host = "0.0.0.0" if share else host or config.host()
    create_app = partial(context.obj, {"IS_SHARED": share})
    server.serve(create_app, host, config.port() if port is None else port)


def init_app(app: Flask) -> None:
    for command in cli.commands.values():
        app.cli.add_command(command)


@contextmanager
def _open_database() -> Iterator[None]:
    url = config.load_settings({})["SQLALCHEMY_DATABASE_URI"]
    if url.get_backend_name() == "sqlite" and not Path(url.database or "").is_file():
        place = f"at {url.database}" if url.database else "in memory to work on"
        raise click.ClickException(f"There is no database {place}. Set DATABASE_URL.")
    given: Factory | ScriptInfo = click.get_current_context().obj
    app = given.load_app() if isinstance(given, ScriptInfo) else given({"IS_COMMAND": True})
    with app.app_context(), _one_line_errors():
        yield


@contextmanager
def _one_line_errors() -> Iterator[None]:
    try:
        yield
    except (GameError, SQLAlchemyError, sqlite3.Error, OSError) as error:
        raise click.ClickException(describe_error(error)) from None


def _print_action(action: AdminAction) -> None:
    entry = action_log.describe_action(action)
    state = "undone" if action.undone_at else "done"
    at = f"{to_datetime(action.at):%Y-%m-%d %H:%M:%S}"
    score = entry.score.id if entry.score else ""
    columns = action.id, at, state, entry.what, score, entry.name or ""
    click.echo("\t".join(map(str, columns)))


@cli.group()
def scores() -> None:
    """List, judge, hide, move and remove high scores."""


@scores.command("list")
@click.option("--table", default="", help="The start of a table's name, as in expert/classic.")
@click.option("--name", help="Only the scores under this whole name.")
@click.option("--limit", type=click.IntRange(1, 10**9), default=50, show_default=True)
def list_scores(table: str, name: str | None, limit: int) -> None:
    """Print scores, quickest first: id, table, time, date, game and name."""
    with _open_database():
        spellings = None if name is None else block_names.find_spellings(name, name_key)
        quickest = search.select_fastest_scores(table.strip().lower(), spellings)
        found = db.session.scalars(quickest.limit(limit)).all()
        if not found:
            click.echo("No score matches.", err=True)
            if table:
                click.echo("--table is how a table's name starts, as in expert/classic.", err=True)
            if name:
                click.echo("--name is a whole name. `names list` prints them all.", err=True)
        for score in found:
            columns = score.id, score.ranking, duration(score.ms), to_datetime(score.won_at).date()
            click.echo("\t".join(map(str, (*columns, score.game_id, score.name or ANONYMOUS))))
        # This goes to standard error, because scripts rely on the columns above.
        if hidden := [str(score.id) for score in found if score.hidden_by]:
            click.echo(f"Hidden from the tables: {' '.join(hidden)}", err=True)


@scores.command("remove")
@click.argument("ids", type=_ID, nargs=-1, required=True)
def remove_scores(ids: tuple[int, ...]) -> None:
    """Remove scores by their ids. The players' next best times take their places."""
    with _open_database():
        moderation.remove_scores(set(ids))
        click.echo(f"Scores removed: {len(set(ids))}")


@scores.command("hide")
@click.argument("score", type=_ID)
@click.option("--all", "is_all", is_flag=True, help="Hide all the scores of its player.")
def hide_score(score: int, is_all: bool) -> None:
    """Take a score out of the tables, by its id. This can be undone."""
    with _open_database():
        _print_action(hide_scores.hide_player(score) if is_all else hide_scores.hide_score(score))


@scores.command("move")
@click.argument("score", type=_ID)
@click.argument("to", type=click.Choice(["people", "programs"], case_sensitive=False))
def move_score(score: int, to: str) -> None:
    """List a score among the people or the programs, whatever its pace."""
    with _open_database():
        _print_action(reclassify_scores.move_score(score, to_programs=to == "programs"))


@scores.command("judge")
def judge_scores() -> None:
    """Move the stored scores that are too fast for a person to the programs."""
    with _open_database():
        _print_action(reclassify_scores.judge_scores())


@cli.group()
def players() -> None:
    """Block players."""


@players.command("block")
@click.argument("score", type=_ID)
def block_player(score: int) -> None:
    """Keep a player's past and future wins out of the high scores. SCORE is a score of theirs."""
    with _open_database():
        _print_action(hide_scores.block_player(score))


@cli.group()
def actions() -> None:
    """List and undo what was hidden, moved or blocked."""


@actions.command("list")
@click.option("--limit", type=click.IntRange(1, 10**9), default=50, show_default=True)
def list_actions(limit: int) -> None:
    """Print actions, newest first: id, time in UTC, state, what was done, score and name."""
    with _open_database():
        for action in db.session.scalars(search.LATEST_ACTIONS.limit(limit)).all():
            _print_action(action)


@actions.command("undo")
@click.argument("action", type=_ID)
def undo_action(action: int) -> None:
    """Undo an action, by its id."""
    with _open_database():
        _print_action(moderation.undo(action))


@cli.group()
def names() -> None:
    """List, block and remove names."""


@names.command("list")
def list_names() -> None:
    """Print each name after its number of scores."""
    with _open_database():
        counts = select(Score.name, func.count()).where(Score.name != "").group_by(Score.name)
        for name, count in db.session.execute(counts.order_by(Score.name)):
            click.echo(f"{count}\t{name}")


@names.command("block")
@click.argument("name")
def block_name(name: str) -> None:
    """Take a name off every player and score, and refuse it from now on. This can be undone."""
    with _open_database():
        _print_action(block_names.block_name(name))


@names.command("remove")
@click.argument("name")
@click.option("--with-scores", is_flag=True, help="Remove its scores too.")
def remove_name(name: str, with_scores: bool) -> None:
    """Take a name off every player, score and race member. The scores stay, as anonymous ones."""
    with _open_database():
        count = block_names.remove_name(name, with_scores=with_scores)
        sqlite_files.checkpoint_wal(db.engine)
        click.echo(f"Scores {'removed' if with_scores else 'made anonymous'}: {count}")


@cli.command()
@click.option("--days", type=click.IntRange(0, 10**5), default=90, show_default=True)
@click.option("--dry-run", is_flag=True, help="Only show what would go.")
@click.option("--yes", is_flag=True, help="Don't ask first, at a terminal.")
def prune(days: int, dry_run: bool, yes: bool) -> None:
    """Drop the boards and moves of old games.

    Results and scores stay, and so do the replays of scores, custom wins and imports.
    """
    with _open_database():
        counts = prune_games.count_prunable(days)
        click.echo(
            f"Replays to go: {counts.finished}\nUnfinished games to go: {counts.unfinished}\n"
            f"Games never started to go: {counts.unstarted}\nPuzzles to go: {counts.puzzles}",
            err=not dry_run,  # Scripts expect only the final count on standard output.
        )
        if dry_run:
            return
        if any(counts) and not yes and sys.stdin.isatty():
            click.confirm("Prune these for good?", abort=True, err=True)
        click.echo(f"Games pruned: {prune_games.prune(days)}")
        delete_expired.delete_expired()


@cli.command("backup")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def make_backup(file: Path) -> None:
    """Copy the SQLite database to a new file, while the server runs."""
    with _open_database():
        backup.back_up(file)
        click.echo(f"Backed up to {file}")


@cli.command("restore")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--yes", is_flag=True, help="Don't ask first. Needed without a terminal.")
def restore_backup(file: Path, yes: bool) -> None:
    """Replace the SQLite database's content with a backup's, while the server runs or not."""
    with _one_line_errors():  # No app is made, since the database may be too damaged for one.
        live = restore.get_database_file(config.load_settings({})["SQLALCHEMY_DATABASE_URI"])
        if live.exists() and live.samefile(file):
            raise click.ClickException(f"{file} is the database itself. Name a backup.")
        log = Path(f"{file}-wal")
        with file.open("rb") as source, restore.make_checked_copy(source, live, log) as copy:
            click.echo(f"This replaces all data in {live}.\n{restore.CONSEQUENCES}", err=True)
            if not yes:
                if not sys.stdin.isatty():
                    raise click.ClickException("There is no terminal to ask at. Add --yes.")
                click.confirm("Restore it?", abort=True, err=True)
            restored = restore.replace_database(live, copy)
    click.echo(f"Restored from {file}")
    if restored.saved:
        click.echo(f"What was there before is saved as {restored.saved}")
    if restored.is_new_file:
        click.echo("The database was missing or unreadable. If the server is running, restart it.")


@cli.command("copy-to")
@click.argument("url")
def copy_to(url: str) -> None:
    """Copy all data into an empty database.

    This is the way from SQLite to PostgreSQL.
    """
    target = config.parse_database_url(url.strip() or "?", "The target")
    with _open_database():
        for table, count in backup.copy_to(target).items():
            click.echo(f"{table}: {count} rows")
