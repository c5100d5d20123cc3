from random import Random

import pytest

from tests.support.history import add_games
from tests.support.markup import parse
from tests.support.player import HTMX
from web.stats import views

pytestmark = pytest.mark.both_databases


def rows(page):
    return page.id("history").all("tbody")[0].all("tr")


def game_of(row):
    return row.all("a")[0]["href"].removesuffix("/replay?move=0")


def rows_of_all_pages(player, url):
    """The rows of each page in turn."""
    while url:
        page = player.get(url.partition("#")[0])
        yield from rows(page)
        url = page.id("history-next") and page.id("history-next")["href"]


def unfolded(player, url):
    for row in rows_of_all_pages(player, url):
        if "data-games" in row:
            yield from map(game_of, rows_of_all_pages(player, row.all("a")[0]["href"]))
        else:
            yield game_of(row)


def test_a_row_has_its_figures_and_its_moment_in_utc(ann):
    add_games(ann, "lw")
    won, lost = rows(ann.get("/stats"))
    assert won.text == "Beginner · Classic 2031-05-14 12:00 UTC Won 10.000 s 20 2.00 2000%"
    assert won.all("time")[0]["datetime"] == "2031-05-14T12:00:02Z"
    assert lost.text.endswith("Lost 10.000 s 5 of 20 0.50 500%")


def test_replays_are_mentioned_only_beside_a_link_to_one(ann):
    add_games(ann, "wppp")
    assert "replay" in ann.get("/stats").id("history").text
    assert "replay" not in ann.get("/stats", result="unfinished").id("history").text


def test_runs_of_left_games_are_folded_and_can_be_opened(ann):
    games = add_games(ann, "ppwpwpppp")
    found = rows(ann.get("/stats"))
    assert [row.all("td")[1].text for row in found] == [
        *("In play", "3 games left unfinished", "Won", "Left", "Won", "2 games left unfinished")
    ]
    assert list(map(game_of, rows_of_all_pages(ann, found[1].all("a")[0]["href"]))) == games[7:4:-1]


def test_folded_games_take_no_room_from_a_page(ann):
    add_games(ann, "pppw" * 20)
    page = ann.get("/stats")
    assert (len(rows(page)), page.id("history-next")) == (40, None)


def test_a_very_long_run_is_one_line(ann):
    add_games(ann, "w" + "p" * 600 + "w")
    assert [row.all("td")[1].text for row in rows(ann.get("/stats"))] == [
        *("Won", "600 games left unfinished", "Won")
    ]


@pytest.mark.slow
def test_every_filter_reaches_each_of_its_games_once_and_in_order(ann, monkeypatch):
    monkeypatch.setattr(views, "GAMES_A_PAGE", 4)
    random = Random(4)
    states = [*random.choices("wlp", k=30), *"p" * 9, *random.choices("wlp", k=20)]
    levels = random.choices(["beginner", "expert"], [3, 1], k=len(states))
    games = add_games(ann, states, level=levels.__getitem__)
    for query, letters, level in [
        ("", "wlp", None),
        ("result=won", "w", None),
        ("result=unfinished", "p", None),
        ("level=expert", "wlp", "expert"),
        ("level=+Expert&result=LOST", "l", "expert"),
    ]:
        described = zip(games, states, levels, strict=True)
        wanted = [
            game for game, state, its in described if state in letters and level in (None, its)
        ]
        assert list(unfolded(ann, f"/stats?{query}")) == wanted[::-1], query
        assert list(unfolded(ann, f"/stats?{query}&sort=oldest")) == wanted, query


def test_games_of_one_millisecond_are_each_listed_once(ann, monkeypatch):
    monkeypatch.setattr(views, "GAMES_A_PAGE", 2)
    games = add_games(ann, "wpwlpwpwlwppw", created_at=lambda place: 1000 + place // 4)
    assert sorted(unfolded(ann, "/stats")) == games


@pytest.mark.parametrize(
    ("sort", "order"), [("time", [1, 0, 2, 3]), ("speed", [0, 1, 2, 3]), ("bbbv", [2, 0, 1, 3])]
)
def test_sorting_by_a_figure_puts_wins_first(ann, monkeypatch, sort, order):
    monkeypatch.setattr(views, "GAMES_A_PAGE", 3)
    bbbv = [30, 10, 40, 50, None].__getitem__
    times = [9000, 5000, 40_000, 0, 0].__getitem__
    games = add_games(ann, "wwwlp", clock_ms=times, bbbv=bbbv, bbbv_cleared=bbbv)
    assert list(unfolded(ann, f"/stats?sort={sort}")) == [games[place] for place in order]


def test_the_form_shows_what_the_address_chose(ann):
    add_games(ann, "w")
    [knight] = add_games(ann, "w", variant="knight", source="given")
    page = ann.get("/stats", variant="knight", source="given", level="all")
    chosen = [option["value"] for option in page.id("games").all("option", "selected")]
    assert chosen == ["newest", "all", "knight", "given", "all"]
    assert list(map(game_of, rows(page))) == [knight]
    assert "no such games" in ann.get("/stats", source="race").id("history").text
    assert "<select" not in ann.client.get("/stats?result=won", headers=HTMX).text


@pytest.mark.parametrize("field", ["level", "variant", "source", "result", "sort"])
def test_an_unknown_filter_is_refused(ann, field):
    assert "bishop" in ann.get("/stats", 400, **{field: "bishop"}).text


def test_a_time_that_is_no_number_is_refused(ann):
    assert "“until” must be a whole number" in ann.get("/stats", 400, until="bishop").text


def test_a_secret_race_board_gives_away_no_3bv(ann, clock):
    ends = round(clock.time() * 1000) + 60_000
    [other] = add_games(ann, "l")
    [secret] = add_games(ann, "l", source="race", secret_until=ends, bbbv=77, bbbv_cleared=66)
    assert rows(ann.get("/stats"))[0].text.endswith("10.000 s – – –")
    assert ',"","","","","http' in ann.client.get("/stats.csv").text.splitlines()[2]
    for sort in ("bbbv", "speed"):
        assert list(unfolded(ann, f"/stats?sort={sort}")) == [other, secret]
    clock.advance(120)
    assert list(unfolded(ann, "/stats?sort=bbbv")) == [secret, other]
    assert ",77,66," in ann.client.get("/stats.csv").text


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("", "22 finished games. Page 1 of 2."),
        ("result=won", "1 finished game."),
        ("result=unfinished", "2 unfinished games."),
        ("level=expert", "You have no such games."),
    ],
)
def test_a_screen_reader_is_told_what_a_filter_found(ann, query, words):
    add_games(ann, "ppw" + "l" * 21)
    status = parse(ann.client.get(f"/stats?{query}", headers=HTMX).text).id("history-status")
    assert (status["hx-swap-oob"], status.text) == ("innerHTML", words)


@pytest.mark.both_databases
def test_the_history_sorts_by_efficiency_and_finds_the_wins_without_flags(ann):
    games = add_games(ann, "wwwl", moves=lambda n: (40, 10, 20, 1)[n], has_flagged=lambda n: n == 1)

    def listed(**query):
        rows = ann.get("/stats", **query).id("history").all("tbody")[0].all("tr")
        return [
            (row.all("a")[0]["href"].partition("/replay")[0], row.all("td")[-1].text)
            for row in rows
        ]

    by_efficiency = [(games[1], "200%"), (games[2], "100%"), (games[0], "50%"), (games[3], "500%")]
    assert listed(sort="efficiency") == by_efficiency
    assert listed(result="no-flags", sort="efficiency") == by_efficiency[1:3]
