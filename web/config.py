"""Reads and checks the settings, which come from environment variables."""

import os
import re
import sqlite3
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from platformdirs import user_data_path
from sqlalchemy import URL, make_url
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import ArgumentError

from game.errors import BadInput
from web.form_fields import read_bool

VERSION = "1.1.0"
ROOT = Path(__file__).resolve().parents[1]
MAX_BODY_BYTES = 64 * 1024  # This is twice the size of the largest board that can be posted.
MAX_BACKUP_BYTES = 500 * 2**20
MIN_TOKEN_LENGTH = 16
MAX_DAYS = 10**5

WAIT_SECONDS = 3
"""A request waits this long for a lock or a connection, which is less than the browser waits."""
COMMAND_WAIT_SECONDS = 60
KEEP_ALIVE_SECONDS = 130
"""A proxy must close an idle connection before we do. Heroku waits 90 s, and Caddy 120 s."""

_PLATFORMS = {
    "DYNO": "Heroku",
    "RENDER": "Render",
    "FLY_APP_NAME": "Fly",
    "RAILWAY_ENVIRONMENT_NAME": "Railway",
    "RAILWAY_ENVIRONMENT": "Railway",
    "MINESWEEPER_IMAGE": "Docker",
}
_SERVER_URL = re.compile(
    r"(?P<start>postgres[\w+]*://(?:[^:/]*(?::(?P<password>[^@]*))?@)?)"
    r"(?P<hosts>[^/?]*)(?P<rest>.*)",
    re.IGNORECASE | re.DOTALL,
)


class StartupError(SystemExit):
    """Raise this to stop the process with a one-line message and no traceback."""


def load_settings(overrides: Mapping[str, Any]) -> dict[str, Any]:
    given = {**os.environ, **overrides}
    database = given.get("SQLALCHEMY_DATABASE_URI") or _text(given, "DATABASE_URL")
    return {
        "MAX_CONTENT_LENGTH": MAX_BODY_BYTES,
        "IS_COMMAND": False,  # A command such as `backup` sets this. A server does not.
        "IS_SHARED": False,  # `--share` sets this.
        "DATABASE_WAIT_SECONDS": COMMAND_WAIT_SECONDS if given.get("IS_COMMAND") else WAIT_SECONDS,
        **overrides,
        "SQLALCHEMY_DATABASE_URI": parse_database_url(database),
        "TRUSTED_PROXIES": _number(given, "TRUSTED_PROXIES", 0, most=10),
        "RATELIMIT_ENABLED": _switch(given, "RATELIMIT_ENABLED", "true"),
        "RATELIMIT_STORAGE_URI": _text(given, "RATELIMIT_STORAGE_URI") or "memory://",
        "FAIR_PLAY": _switch(given, "FAIR_PLAY", "true"),
        "ALLOW_TEMPORARY_DATABASE": _switch(given, "ALLOW_TEMPORARY_DATABASE", "false"),
        "ADMIN_TOKEN": _admin_token(given),
        "CONTACT": _text(given, "CONTACT").encode(errors="replace").decode() or None,
        "KEEP_DAYS": _keep_days(given),
        "PLATFORM": next((name for key, name in _PLATFORMS.items() if given.get(key)), None),
    }


def host() -> str:
    return _text(os.environ, "HOST") or "127.0.0.1"


def path_prefix() -> str:
    """Return the path that the site is served under, such as `/mines`, or an empty string."""
    return f"/{_text(os.environ, 'SCRIPT_NAME').strip('/')}".rstrip("/")


def port() -> int:
    return _number(os.environ, "PORT", 8000, most=65535)


def parse_database_url(text: str | URL, setting: str = "DATABASE_URL") -> URL:
    if not text:
        return URL.create("sqlite", database=str(_data_folder() / "minesweeper.sqlite3"))
    advice = f"{setting} must look like sqlite:///file or postgresql://user:password@host/name."
    try:
        url = text if isinstance(text, URL) else _parse_url(text, setting)
    except (ArgumentError, ValueError):
        raise StartupError(advice) from None
    if "\0" in f"{url.username}{url.password}{url.host}{url.database}":
        raise StartupError(advice)
    backend = url.get_backend_name().lower()
    if backend in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if backend != "sqlite" or url.host or url.port or url.username or url.password:
        raise StartupError(advice)
    for name, value in url.query.items():
        if not _is_sqlite_option(name, value):
            raise StartupError(f"{setting} can't have {name}={value!r} after its question mark.")
    if url.database in (None, "", ":memory:"):
        return URL.create("sqlite")
    return url.set(drivername="sqlite", database=str(Path(str(url.database)).resolve()))


def _parse_url(text: str, setting: str) -> URL:
    """Parse a URL that may list several hosts, as libpq allows."""
    parts = _SERVER_URL.fullmatch(text)
    if parts is None:
        return make_url(text)
    if parts["password"] is not None and "@" in parts["hosts"] + parts["rest"]:
        # Otherwise part of the password would be read as the host, and printed in an error.
        raise StartupError(f"{setting} must have %40 for each @ but the one before the host.")
    if "," not in parts["hosts"]:
        return make_url(text)
    hosts = [make_url(f"postgresql://{host}") for host in parts["hosts"].split(",")]
    return make_url(parts["start"] + parts["rest"]).update_query_dict(
        {
            "host": ",".join(each.host or "" for each in hosts),
            "port": ",".join(str(each.port or 5432) for each in hosts),
        }
    )


def _is_sqlite_option(name: str, value: str | tuple[str, ...]) -> bool:
    if not isinstance(value, str) or name == "plugin":
        return False
    try:
        trial = URL.create("sqlite", query={name: value})
        _, options = sqlite.dialect().create_connect_args(trial)
        sqlite3.connect(":memory:", **options).close()
    except (ValueError, TypeError, OverflowError):
        return False
    return bool(0 <= options.get("timeout", 0) < 2**31 / 1000)  # SQLite counts ms in 32 bits.


def _data_folder() -> Path:
    """Return where SQLite's file goes. An installed package's folder is wiped by an upgrade."""
    is_checkout = (ROOT / "requirements.txt").exists()
    return ROOT / "instance" if is_checkout else user_data_path("minesweeper", appauthor=False)


def _admin_token(given: Mapping[str, Any]) -> str | None:
    token = _text(given, "ADMIN_TOKEN")
    if 0 < len(token) < MIN_TOKEN_LENGTH:
        raise StartupError(f"ADMIN_TOKEN must have at least {MIN_TOKEN_LENGTH} characters.")
    return token or None


def _keep_days(given: Mapping[str, Any]) -> int | None:
    """Read KEEP_DAYS. Refuse 0, which looks like "never" but would prune games still in play."""
    if not _text(given, "KEEP_DAYS"):
        return None
    return _number(given, "KEEP_DAYS", 0, least=1, most=MAX_DAYS)


def _text(given: Mapping[str, Any], name: str) -> str:
    value = given.get(name)
    return "" if value is None else str(value).strip()


def _number(given: Mapping[str, Any], name: str, default: int, *, least: int = 0, most: int) -> int:
    text = _text(given, name) or str(default)
    if not (text.isdecimal() and len(text) < 10 and least <= int(text) <= most):
        raise StartupError(f"{name} must be a whole number from {least} to {most}, not {text!r}.")
    return int(text)


def _switch(given: Mapping[str, Any], name: str, default: str) -> bool:
    text = _text(given, name) or default
    try:
        return read_bool({name: text}, name)
    except BadInput:
        raise StartupError(f"{name} must be true or false, not {text!r}.") from None
