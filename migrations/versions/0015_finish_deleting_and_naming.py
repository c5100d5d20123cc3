"""Finish each interrupted deletion and change of name, and drop the columns that tracked them.

The rules are written out here as they were at this schema, so that later code can't change them.
"""

import time
import unicodedata
from datetime import UTC, datetime
from itertools import product
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"

_DELETED = "(SELECT id FROM players WHERE is_deleted)"
_WIDTHS = {"beginner": 9, "intermediate": 16, "advanced": 16, "expert": 30}
_OPEN = ".0123456789ABCDEFGHIJKLMNOabcdefghijklmnopqrstuvwx"


def upgrade() -> None:
    for player in _rows("SELECT * FROM players WHERE naming IS NOT NULL"):
        _finish_naming(player)
        _rebuild_standings(player.id)
    _leave_races(round(time.time() * 1000))
    _run("DELETE FROM players WHERE is_deleted")
    op.drop_index("ix_players_with_chores", "players")
    # Not in batch mode: on SQLite that rebuilds the table, which would delete the players' games.
    for column in ("is_deleted", "naming", "naming_from"):
        op.drop_column("players", column)


def _run(sql: str, **values: object) -> sa.CursorResult[Any]:
    return op.get_bind().execute(sa.text(sql), values)


def _rows(sql: str, **values: object) -> list[Any]:
    return list(_run(sql, **values))


def _name_key(name: str | None) -> str:
    return unicodedata.normalize("NFC", " ".join((name or "Anonymous").split())).casefold()


def _finish_naming(player: Any) -> None:
    """Give `naming` to every spelling of `naming_from`, or without one to the anonymous scores."""
    values = {"id": player.id, "new": player.naming or None}
    if player.naming_from is None:
        _run("UPDATE scores SET name = :new WHERE player_id = :id AND name IS NULL", **values)
        return
    for table in ("scores", "games"):
        for (old,) in _rows(f"SELECT DISTINCT name FROM {table} WHERE player_id = :id", **values):
            if old and _name_key(old) == _name_key(player.naming_from):
                rename = f"UPDATE {table} SET name = :new WHERE player_id = :id AND name = :old"
                _run(rename, old=old, **values)


def _rebuild_standings(player_id: str) -> None:
    """Work out the player's standings again, for the periods in which they have any."""
    removed = _rows("DELETE FROM standings WHERE player_id = :id RETURNING period", id=player_id)
    periods = {row.period for row in removed}
    shown = "SELECT * FROM scores WHERE player_id = :id AND hidden_by IS NULL ORDER BY ms, id"
    best: dict[tuple[str, str, str], Any] = {}
    for score in _rows(shown, id=player_id):
        day = datetime.fromtimestamp(score.won_at / 1000, UTC)
        ranking = f"{score.ranking}/programs" if score.is_program else score.ranking
        for period in periods & {"all", f"{day:%Y-%m}", f"{day:%G-W%V}", f"{day:%Y-%m-%d}"}:
            best.setdefault((ranking, period, _name_key(score.name)), score)
    for (ranking, period, key), score in best.items():
        _run(
            """INSERT INTO standings (player_id, ranking, period, name_key, ms, score_id)
            VALUES (:player_id, :ranking, :period, :key, :ms, :id)""",
            **{**score._asdict(), "ranking": ranking, "period": period, "key": key},
        )


def _leave_races(now: int) -> None:
    """Store the results that the deleted players count in, and end the rounds that they host."""
    joined = f"(SELECT race_code FROM race_members WHERE player_id IN {_DELETED})"
    hosted = f"(SELECT code FROM races WHERE host_id IN {_DELETED})"
    unstored = f"""SELECT * FROM race_rounds r WHERE race_code IN {joined} AND ends_at <= :now
        AND number NOT IN (SELECT round FROM race_results WHERE race_code = r.race_code)"""
    for round_ in _rows(unstored, now=now):
        _store_results(round_)
    for statement in (
        f"UPDATE race_rounds SET ends_at = :now WHERE ends_at > :now AND race_code IN {hosted}",
        f"UPDATE races SET active_at = :now WHERE active_at > :now AND code IN {hosted}",
        f"""UPDATE games SET secret_until = :now WHERE secret_until > :now
            AND id IN (SELECT game_id FROM race_tries WHERE race_code IN {hosted})""",
        f"UPDATE races SET revision = revision + 1 WHERE code IN {joined} OR code IN {hosted}",
    ):
        _run(statement, now=now)


def _store_results(round_: Any) -> None:
    its = {"code": round_.race_code, "round": round_.number}
    members = """SELECT * FROM race_members WHERE race_code = :code AND first_round <= :round
        ORDER BY joined_at, id"""
    tries = """SELECT games.* FROM games JOIN race_tries ON game_id = games.id
        WHERE race_code = :code AND round = :round AND player_id = :player AND state != 'ready'
        ORDER BY updated_at, number"""
    for number, member in enumerate(_rows(members, **its)):
        _run(
            """INSERT INTO race_results
            (race_code, round, number, member_id, game_id, share, ms, mines_hit, is_program)
            VALUES (:code, :round, :number, :member, :game, :share, :ms, :hits, :is_program)""",
            **its,
            **_result(round_, _rows(tries, **its, player=member.player_id)),
            number=number,
            member=member.id,
        )


def _result(round_: Any, tries: list[Any]) -> dict[str, object]:
    """Return one member's win, or else the try that cleared most of the 3BV."""
    tasks = _bbbv_tasks(round_)
    result: dict[str, Any] = {"game": None, "share": 0, "ms": None, "hits": 0, "is_program": False}
    for game in tries:
        if game.state == "won":
            ms, is_program = max(0, game.updated_at - round_.starts_at), game.unranked == "program"
            return result | {"game": game.id, "share": 1, "ms": ms, "is_program": is_program}
        result["hits"] += game.state == "lost"
        opened = {cell for cell, symbol in enumerate(game.cells) if symbol in _OPEN}
        share = (game.bbbv_cleared or sum(task <= opened for task in tasks)) / len(tasks)
        if share >= result["share"]:
            result |= {"game": game.id, "share": share}
    return result


def _bbbv_tasks(round_: Any) -> list[set[int]]:
    """Return what takes one reveal each: an opening's blanks, or a number beside no blank."""
    width, cells = _WIDTHS[round_.level], range(len(round_.layout))
    squared_lengths = (5,) if "knight" in round_.variant else (1, 2)
    leaps = [(x, y) for x, y in product(range(-2, 3), repeat=2) if x * x + y * y in squared_lengths]
    around = [
        {cell + y * width + x for x, y in leaps if 0 <= cell % width + x < width} & set(cells)
        for cell in cells
    ]
    safe = {cell for cell in cells if round_.layout[cell] == "."}
    blanks = {cell for cell in safe if around[cell] <= safe}
    tasks = [{cell} for cell in safe - blanks if not around[cell] & blanks]
    while blanks:
        opening, wave = set[int](), {blanks.pop()}
        while wave:
            opening |= wave
            wave = blanks & {near for cell in wave for near in around[cell]}
            blanks -= wave
        tasks.append(opening)
    return tasks
