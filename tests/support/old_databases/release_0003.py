"""A database of version 1.0.0 (commit 3eb68ee, schema 0003), and what its pages showed.

That version wrote `0003.jsonl` through its own routes, with a fixed clock. Never edit the file:
it stands for what users have. A line is one of three things:

- `game`: a name for a game, with its id, its player and where its board came from
- `table`: a row of the database
- `reading`: what a function of `readings.py` found on a page at `NOW`

The cookie of player `a` is that letter 64 times, and so for `b` and `c`.
"""

import json
from pathlib import Path

from tests.support.old_databases import fill_database

NOW = "2031-05-14 12:00"

_TEXT = Path(__file__).with_name("0003.jsonl").read_text("utf-8")
_LINES = [json.loads(line) for line in _TEXT.splitlines()]
GAMES = {line["game"]: line for line in _LINES if "game" in line}
READINGS = [line for line in _LINES if "reading" in line]
TABLES = list(dict.fromkeys(line["table"] for line in _LINES if "table" in line))


def rows(table):
    return [line["row"] for line in _LINES if line.get("table") == table]


def load(url):
    return fill_database(url, "0003", {table: rows(table) for table in TABLES})
