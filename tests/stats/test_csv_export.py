import csv

import pytest

from models import db
from tests.support.history import add_games
from web.stats import csv_export

pytestmark = pytest.mark.both_databases


def download(player, url="/stats.csv", delimiter=",", **headers):
    response = player.client.get(url, headers=headers)
    assert (response.status_code, response.mimetype) == (200, "text/csv")
    lines = response.data.decode("utf-8-sig").splitlines()
    return list(csv.DictReader(lines, delimiter=delimiter))


def test_a_game_is_a_row_in_every_language(ann, bob):
    bob.win()
    lost, *_ = add_games(ann, "lpwp")
    rows = download(ann)
    assert [row["result"] for row in rows] == ["lost", "left", "won", "playing"]
    assert rows[0] == {
        **{"name": "", "created_at": "2031-05-14T12:00:11.002Z", "source": "dealt"},
        **{"daily_date": "", "level": "beginner", "variant": "classic", "no_guess": "0"},
        **{"width": "9", "height": "9", "mines": "10", "result": "lost", "unranked": ""},
        **{"time_ms": "10000", "moves": "1", "bbbv": "20", "bbbv_cleared": "5"},
        **{"bbbv_per_second": "0.5000", "efficiency": "5.0000", "url": f"http://localhost{lost}"},
    }
    assert download(ann, **{"Accept-Language": "nb"}) == rows


def test_a_newcomer_gets_the_headings(ann):
    response = ann.client.get("/stats.csv")
    assert response.text.startswith('\ufeff"name","created_at"')
    assert response.text.count("\n") == 1
    assert response.headers["Content-Disposition"].startswith("attachment")


def test_the_norwegian_page_links_to_a_file_with_decimal_commas(ann):
    add_games(ann, "w")
    assert ann.get("/stats").id("download")["href"] == "/stats.csv"
    ann.client.set_cookie("language", "nb")
    [row] = download(ann, ann.get("/stats").id("download")["href"], ";")
    assert row["bbbv_per_second"] == "2,0000"
    ann.get("/stats.csv", 400, decimal="dot")


@pytest.mark.parametrize(
    ("name", "cell"), [("=1+1", "'=1+1"), ("007", "'007"), ('Å, "s"; e', 'Å, "s"; e')]
)
def test_a_name_stays_text(ann, name, cell):
    ann.win(name=name)
    assert download(ann)[0]["name"] == cell


def test_it_comes_in_parts_and_holds_no_connection_between_them(app, ann, monkeypatch):
    monkeypatch.setattr(csv_export, "GAMES_AT_ONCE", 2)
    games = add_games(ann, "wlwlwlw", created_at=lambda place: 1000 + place // 3)
    with app.app_context():
        pool = db.engine.pool
    response = ann.client.get("/stats.csv", headers={"Accept-Encoding": "br, gzip"})
    parts = [(part.count(b"\n"), pool.checkedout()) for part in response.response]
    assert parts == [(1, 0), (2, 0), (2, 0), (2, 0), (1, 0)]
    assert [row["url"].removeprefix("http://localhost") for row in download(ann)] == games
