"""Databases as earlier schemas stored them."""

import sqlite3
from contextlib import closing
from pathlib import Path

COOKIE = "a" * 64
WON = "/games/88f7c864458f899d11f3b254"
LOST = "/games/eb9a84db38aeea33896c9108"
PAUSED = "/games/88eda35d8c1e426582d3866b"


def restore(revision, folder):
    path = folder / "old.sqlite3"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(Path(__file__).with_name(f"{revision}.sql").read_text("utf-8"))
    return f"sqlite:///{path}"
