"""Starts the app inside the tests' process."""

from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from jinja2 import MemcachedBytecodeCache
from sqlalchemy import event

from app import create_app
from models import db
from web.config import parse_database_url
from web.database import migrate
from web.database.connection import open_engine


class _MemoryStore(dict):
    set = dict.__setitem__


# All apps share this, because compiling the templates takes longer than starting an app does.
_COMPILED_TEMPLATES = MemcachedBytecodeCache(_MemoryStore())
_NO_SYNC = "PRAGMA synchronous = OFF"


@contextmanager
def running_app(**settings):
    """Yield an app with these settings. Its rate limits and its check for bots start out off."""
    app = create_app({"TESTING": True, "RATELIMIT_ENABLED": False, "FAIR_PLAY": False, **settings})
    app.jinja_env.bytecode_cache = _COMPILED_TEMPLATES
    with app.app_context():
        if db.engine.name == "sqlite":  # No test needs its commits to wait for the disk.
            event.listen(db.engine, "connect", lambda sqlite, _: sqlite.execute(_NO_SYNC))
    yield app
    with app.app_context():
        db.engine.dispose()


def create_sqlite(file):
    """Make a database with all tables and no rows, and return its URL.

    An app starts much sooner on this than on a new file, which it must migrate.
    """
    file.parent.mkdir(exist_ok=True)
    file.touch(0o600)
    file.write_bytes(_migrate_once())
    return f"sqlite:///{file}"


@cache
def _migrate_once():
    with TemporaryDirectory() as folder:
        file = Path(folder, "empty.sqlite3")
        engine = open_engine(parse_database_url(f"sqlite:///{file}"))
        migrate.upgrade(engine)
        engine.dispose()
        return file.read_bytes()
