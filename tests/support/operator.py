"""Does the operator's work at /admin."""

from tests.support.player import Player
from web.admin import auth

TOKEN = "correct horse battery staple"
MODERATION = "/admin/moderation"


def sign_in(app, token=TOKEN):
    """Return a new browser that has signed in."""
    operator = Player(app)
    response = operator.client.post("/admin", data={"token": token})
    assert response.status_code == 303, response.text
    return operator


def run_jobs(app):
    """Run each background job once."""
    for job in app.extensions["jobs"]:
        with app.app_context():
            job()


def list_score_ids(operator, url="/admin", **query):
    return [each["data-score"] for each in operator.get(url, **query).all(having="data-score")]


def moderate(operator, do, **fields):
    """Take a moderation action, and return its id."""
    done = operator.post(MODERATION, do=do, **fields).id("done")
    return done.all(having="data-action")[0]["data-action"]


def undo(operator, action):
    moderate(operator, "undo", action=action)


def with_operator_cookie(app, value):
    """Return a new browser that holds this value as its sign-in cookie."""
    holder = Player(app)
    holder.client.set_cookie(auth.COOKIE, value)
    return holder


def get_operator_cookie(operator):
    return operator.client.get_cookie(auth.COOKIE, path="/admin").value


def get_day_counts(operator):
    """Return the text of the two newest rows in the table of players and games by day."""
    return [row.text for row in operator.get("/admin").id("days").all("tr")[1:3]]
