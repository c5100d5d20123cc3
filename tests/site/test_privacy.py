"""/privacy says what the code stores."""

import re

from models import Base
from web.config import ROOT

ADVICE = "Bring templates/site/privacy.html up to date."


def test_it_names_every_cookie_and_browser_store(ann):
    files = *ROOT.glob("web/**/*.py"), *ROOT.glob("static/js/**/*.js")
    source = "".join(file.read_text("utf-8") for file in files)
    used = re.findall(r'(?:COOKIE = "|document\.cookie = ")(\w+)', source)
    used += re.findall(r"\b(localStorage|sessionStorage|indexedDB)\b", source)
    named = {term.text for term in ann.get("/privacy").id("in-browser").all("dt")}
    assert named == set(used), ADVICE


def test_it_was_checked_against_every_table():
    checked = {
        *("players", "games", "batches", "judgements", "daily_boards"),
        *("scores", "standings", "blocked_names", "actions"),
        *("puzzles", "learners", "lesson_progress", "devices", "device_codes"),
        *("races", "race_members", "race_rounds", "race_tries", "race_results"),
        "ended_sign_ins",
    }
    assert set(Base.metadata.tables) == checked, ADVICE


def test_it_follows_the_settings(app, ann, monkeypatch):
    assert "no contact details" in ann.get("/privacy").id("contact").text
    monkeypatch.setitem(app.config, "CONTACT", "Ann <ann@mines.example>")
    monkeypatch.setitem(app.config, "KEEP_DAYS", 45)
    page = ann.get("/privacy")
    assert page.id("contact").text == "Ann <ann@mines.example>"
    assert "after 45 days" in page.id("how-long").text


def test_every_kind_of_page_links_to_it(ann):
    for url, status in ("/", 200), ("/scores", 200), ("/nowhere", 404):
        assert "/privacy" in [link["href"] for link in ann.get(url, status).all("a")]
