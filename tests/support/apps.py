"""Starts the app inside the tests' process."""

from contextlib import contextmanager

from jinja2 import MemcachedBytecodeCache

from app import create_app
from models import db


class _MemoryStore(dict):
    set = dict.__setitem__


# All apps share this, because compiling the templates takes longer than starting an app does.
_COMPILED_TEMPLATES = MemcachedBytecodeCache(_MemoryStore())


@contextmanager
def running(**settings):
    """Yield an app with these settings. Its rate limits and its check for bots start out off."""
    app = create_app({"TESTING": True, "RATELIMIT_ENABLED": False, "FAIR_PLAY": False, **settings})
    app.jinja_env.bytecode_cache = _COMPILED_TEMPLATES
    yield app
    with app.app_context():
        db.engine.dispose()
