"""Limits that count what a request stores, and a store of counts that misbehaves."""

import pytest

from models import LoggedBatch
from tests.web.player import count
from web.core.config import StartupError
from web.operating.pruning import prune

HUGE = {"board": "/".join(["." * 100, "*" * 100] * 50)}
MARKS = " ".join(["flag:0,0 unmark:0,0"] * 100)


@pytest.fixture
def limited(make_app):
    return make_app(RATELIMIT_ENABLED=True)


@pytest.mark.parametrize("uri", ["x://[", "x://y", "redis://[", "nothing"])
def test_a_store_that_cannot_be_used_is_named_at_the_start(make_app, uri):
    with pytest.raises(StartupError, match="RATELIMIT_STORAGE_URI must name"):
        make_app(RATELIMIT_ENABLED=True, RATELIMIT_STORAGE_URI=uri)


def test_pruning_takes_old_unstarted_games_with_their_logs(app, ann, clock):
    old, touched = ann.start(moves="flag:0,0"), ann.start()
    clock.advance(8 * 86400)
    ann.move(touched, "flag:0,0")
    with app.app_context():
        assert prune(7) == 1
    ann.get(old, 404)
    assert (ann.get(touched).status, count(app, LoggedBatch)) == (("ready", 1), 1)
