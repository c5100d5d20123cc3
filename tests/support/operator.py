"""A browser that has signed in at /admin. The fixture `operator` is one."""

from tests.support.player import Player

TOKEN = "correct horse battery staple"


def signed_in(app, token=TOKEN):
    operator = Player(app)
    response = operator.client.post("/admin", data={"token": token})
    assert response.status_code == 303, response.text
    return operator


def run_jobs(app):
    """Do what the timer does when a server starts."""
    for job in app.extensions["jobs"]:
        with app.app_context():
            job()
