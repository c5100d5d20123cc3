"""A browser that has signed in at /admin. The fixture `operator` is one."""

from tests.support.player import Player
from web.admin import auth

TOKEN = "correct horse battery staple"


def sign_in(app, token=TOKEN):
    operator = Player(app)
    response = operator.client.post("/admin", data={"token": token})
    assert response.status_code == 303, response.text
    return operator


def run_jobs(app):
    """Do what the timer does when a server starts."""
    for job in app.extensions["jobs"]:
        with app.app_context():
            job()


MODERATION = "/admin/moderation"


def list_score_ids(operator, url="/admin", **query):
    return [each["data-score"] for each in operator.get(url, **query).all(having="data-score")]


def moderate(operator, do, **fields):
    """Returns the action's id."""
    done = operator.post(MODERATION, do=do, **fields).id("done")
    return done.all(having="data-action")[0]["data-action"]


def undo(operator, action):
    moderate(operator, "undo", action=action)


def with_operator_cookie(app, value):
    holder = Player(app)
    holder.client.set_cookie(auth.COOKIE, value)
    return holder


def get_operator_cookie(operator):
    return operator.client.get_cookie(auth.COOKIE, path="/admin").value


def get_day_counts(operator):
    return [row.text for row in operator.get("/admin").id("days").all("tr")[1:3]]
