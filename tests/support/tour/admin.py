"""Visits the operator's pages."""

import io
from pathlib import Path

from models import db
from tests.support.operator import TOKEN
from tests.support.tour.requests import NAME, submit, visit
from web.admin import prune_games
from web.admin.backup import back_up
from web.clock import DAY_MS


def operating(ann, patch, **_):
    visit(ann, "/admin", 404)
    patch.setitem(ann.app.config, "ADMIN_TOKEN", TOKEN)
    visit(ann, "/admin")
    submit(ann, "/admin/sign-out", 403)
    submit(ann, "/admin", 403, token="ж")
    submit(ann, "/admin", token=TOKEN)
    visit(ann, "/admin")
    visit(ann, "/admin?pruned=2", headers={"X-Forwarded-For": "192.0.2.1"})
    visit(ann, "/admin/prune?days=1000")
    submit(ann, "/admin/prune", days="1000")
    submit(ann, "/admin/prune", 400, days="0")
    visit(ann, "/privacy")
    patch.setitem(ann.app.config, "CONTACT", NAME)
    patch.setitem(ann.app.config, "KEEP_DAYS", 90)
    for url in ("/admin", "/privacy"):
        visit(ann, url)


def moderating(ann, bob, patch, **_):
    patch.setitem(ann.app.config, "ADMIN_TOKEN", TOKEN)
    submit(ann, "/admin", token=TOKEN)
    game = bob.win(name=NAME)
    score = ann.get("/admin").all(having="data-score")[0]["data-score"]
    for kind in ("hide-score", "to-programs", "block-player", "block-name"):
        visit(ann, f"/admin/moderation?name={NAME}")
        ann.post("/admin/moderation", do=kind, score=score, name=NAME)
        submit(ann, "/admin/moderation", 409, do=kind, score=score, name=NAME)
    submit(ann, "/admin/evidence", score=score)
    for url in ("/admin/moderation", f"/admin{game}/replay", f"/admin{game}/timeline"):
        visit(ann, url)
    for file in ("replay.evf", "board.mbf"):
        visit(ann, f"/admin{game}/{file}")


def restoring(ann, clock, patch, **_):
    patch.setitem(ann.app.config, "ADMIN_TOKEN", TOKEN)
    submit(ann, "/admin", token=TOKEN)
    with ann.app.app_context():
        backup = Path(db.engine.url.database).with_name("backup")
        back_up(backup)
    submit(ann, "/admin/restore", 400)
    for data, status in (b"?", 400), (backup.read_bytes()[:9000], 400), (backup.read_bytes(), 200):
        fields = {"file": (io.BytesIO(data), "backup"), "confirm": "on"}
        answer = ann.client.post("/admin/restore", data=fields)
        answer.request.input_stream.close()
        assert answer.status_code == status
    visit(ann, "/admin")
    ann.start(board="*..", moves="reveal:0,0")
    patch.setattr(prune_games, "now", lambda: clock.time() * 1000 + 2 * DAY_MS)
    visit(ann, "/admin/prune?days=1")


STOPS = (operating, moderating, restoring)
