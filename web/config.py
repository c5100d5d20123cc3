"""Settings, read from the environment in this one place."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

ROOT = Path(__file__).resolve().parent.parent
MAX_BODY_BYTES = 64 * 1024  # Twice what the largest given board needs, with every cell escaped.


class StartupError(SystemExit):
    """Ends the process with one plain line in place of a traceback."""


def read(overrides: Mapping[str, Any]) -> dict[str, Any]:
    given = {**os.environ, **overrides}
    database = _text(given, "SQLALCHEMY_DATABASE_URI") or _text(given, "DATABASE_URL")
    return {
        "MAX_CONTENT_LENGTH": MAX_BODY_BYTES,
        **overrides,
        "SQLALCHEMY_DATABASE_URI": database_url(database),
    }


def address() -> tuple[str, int]:
    return _text(os.environ, "HOST") or "127.0.0.1", _number(os.environ, "PORT", 8000, most=65535)


def database_url(text: str) -> URL:
    if not text:
        return URL.create("sqlite", database=str(ROOT / "instance" / "minesweeper.sqlite3"))
    advice = "DATABASE_URL must look like sqlite:///file."
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise StartupError(advice) from None
    if url.get_backend_name().lower() != "sqlite":
        raise StartupError(advice)
    if url.database in (None, "", ":memory:"):
        return URL.create("sqlite")
    return url.set(drivername="sqlite", database=str(Path(str(url.database)).resolve()))


def _text(given: Mapping[str, Any], name: str) -> str:
    return str(given.get(name, "")).strip()


def _number(given: Mapping[str, Any], name: str, default: int, *, most: int) -> int:
    text = _text(given, name) or str(default)
    if not (text.isdecimal() and len(text) < 10 and int(text) <= most):
        raise StartupError(f"{name} must be a whole number from 0 to {most}, not {text!r}.")
    return int(text)
