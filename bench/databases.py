"""Makes empty SQLite and PostgreSQL databases."""

from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path

from bench import report
from tests.support import postgres


def each_database(folder: Path) -> Iterator[tuple[str, Callable[[], str]]]:
    """Yield each database's name, with a function that makes an empty one and returns its URL."""
    numbers = count()
    yield "SQLite", lambda: f"sqlite:///{folder / str(next(numbers))}"
    if postgres.find_programs():
        with postgres.Postgres() as server:
            yield "PostgreSQL", server.new_database
    else:
        report.line("PostgreSQL", postgres.NONE_FOUND)
