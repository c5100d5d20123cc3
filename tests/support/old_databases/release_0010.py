"""A database of commit 8679f7a (schema 0010), and what its pages showed.

That release wrote `0010.jsonl` through its own routes, with a fixed clock. It was stopped partway
through deleting Leaver, renaming Tpyo to Typo, and hiding the scores of Hidden. Never edit the
file: it stands for what users have.

The first line holds the cookies and codes that the release gave out, the ids of some of the
operator's actions, and a race's address and results. Each other line is one of four things:

- `game`: a name for a game, with its player and address
- `table`: the columns of a table
- `in`: a row of that table. `only` marks one that was there only while the work was `interrupted`,
  or only after the release had `finished` it.
- `reading`: what a function of `readings.py` found on a page at `NOW`
"""

import json
from pathlib import Path

from tests.support.old_databases import fill_database

NOW = "2031-05-14 12:00"

_TEXT = Path(__file__).with_name("0010.jsonl").read_text("utf-8")
_FIRST, *_LINES = [json.loads(line) for line in _TEXT.splitlines()]
COOKIES, CODES, ACTIONS = _FIRST["cookies"], _FIRST["codes"], _FIRST["actions"]
RACE, RACE_RESULTS = _FIRST["race"], _FIRST["race_results"]
GAMES = {line["game"]: line for line in _LINES if "game" in line}
COLUMNS = {line["table"]: line["columns"] for line in _LINES if "table" in line}
READINGS = [line for line in _LINES if "reading" in line]


def rows(table, stage="interrupted"):
    lines = (line for line in _LINES if line.get("in") == table)
    present = (line["row"] for line in lines if line.get("only", stage) == stage)
    return [dict(zip(COLUMNS[table], row, strict=True)) for row in present]


def load(url):
    return fill_database(url, "0010", {table: rows(table) for table in COLUMNS})
