"""What keeps the app safe on the open internet."""

import flask
import pytest
from sqlalchemy import func, select

from models import LoggedBatch, db
from tests.support.database import count_rows
from tests.support.operator import run_jobs
from tests.support.player import THREE_MINES, Player
from tests.support.servers import run_sql
from web.admin.prune_games import prune


@pytest.mark.parametrize("url", ["/", "/scores", "/help", "/nowhere"])
def test_every_page_has_the_headers_and_renews_the_cookie(ann, url):
    ann.get("/")
    headers = ann.client.get(url).headers
    assert headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
    assert (headers["X-Frame-Options"], headers["Referrer-Policy"]) == ("DENY", "same-origin")
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert (headers["X-Content-Type-Options"], headers["Cache-Control"]) == ("nosniff", "no-store")
    assert headers["Set-Cookie"].endswith("Max-Age=31536000; HttpOnly; Path=/; SameSite=Lax")


@pytest.mark.parametrize(
    ("proxies", "status", "address"),
    [(0, 403, "127.0.0.1"), (1, 303, "203.0.113.2"), (2, 303, "203.0.113.1")],
)
def test_forwarded_headers_count_only_behind_trusted_proxies(make_app, proxies, status, address):
    headers = {
        "X-Forwarded-For": "203.0.113.1, 203.0.113.2",
        "X-Forwarded-Proto": "https",
        "X-Forwarded-Host": "mines.example",
        "Origin": "https://mines.example",
    }
    with make_app(TRUSTED_PROXIES=proxies).test_client() as client:
        response = client.post("/games", headers=headers)
        assert (response.status_code, flask.request.remote_addr) == (status, address)
    if proxies:
        assert response.location.startswith("/games/")
        assert "Secure" in response.headers["Set-Cookie"]
        assert "max-age" in response.headers["Strict-Transport-Security"]


def test_games_never_started_are_cleared_after_thirty_days(make_app, clock):
    ann = Player(make_app())
    idle, touched = ann.start(), ann.start()
    started = ann.start(board=THREE_MINES, moves="reveal:1,0")
    clock.advance(29 * 86400)
    ann.move(touched, "flag:0,0")
    run_jobs(ann.app)
    ann.get(idle)
    clock.advance(2 * 86400)
    run_jobs(ann.app)
    ann.get(idle, 404)
    assert (ann.get(touched).status, ann.get(started).status) == (("ready", 1), ("playing", 1))


def test_a_connection_that_dies_in_mid_request_gets_a_503(make_app, postgres):
    database = postgres.new_database()
    app, is_doomed = make_app(DATABASE_URL=database), []

    @app.before_request
    def cut_the_connection():
        if is_doomed:
            backend = db.session.scalar(select(func.pg_backend_pid()))
            run_sql(database, "SELECT pg_terminate_backend(:pid, 10000)", pid=backend)

    ann = Player(app)
    game = ann.start()
    is_doomed.append(True)
    ann.move(game, "flag:0,0", 503)
    ann.get(game, 503)
    is_doomed.clear()
    assert ann.move(game, "flag:0,0").status == ("ready", 1)


def test_pruning_takes_old_unstarted_games_with_their_logs(app, ann, clock):
    old, touched = ann.start(moves="flag:0,0"), ann.start()
    clock.advance(8 * 86400)
    ann.move(touched, "flag:0,0")
    with app.app_context():
        assert prune(7) == 1
    ann.get(old, 404)
    assert (ann.get(touched).status, count_rows(app, LoggedBatch)) == (("ready", 1), 1)
