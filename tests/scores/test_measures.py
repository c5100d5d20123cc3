"""The tables by each measure, against a naive count over seeded games."""

from collections import Counter
from random import Random

import pytest
from sqlalchemy import select

from models import Base, Score, Standing, db
from tests.support.old_databases import fill_database
from tests.support.player import Player, delete_data, get_game_id
from web.scores.measures import MEASURES
from web.scores.save_scores import rebuild_standings

pytestmark = pytest.mark.both_databases

DAY = 86400


def table(player, by, **query):
    rows = player.get("/scores", by=by, **query).id("scores").all("tr", having="data-value")
    return [(row.all("bdi")[0].text, float(row["data-value"])) for row in rows]


def play_seeded_games(app, clock):
    """Play wins, losses and abandoned games over two days. Return the players and each win."""
    random, wins, runs = Random(3), [], Counter()
    players = {name: Player(app) for name in ("Ann", "Bob", "Cat")}
    for name, player in players.items():
        player.post("/player", name=name)
    for number in range(48):
        clock.advance(DAY if number == 24 else 1)
        name, level = random.choice(list(players)), random.choice(["beginner"] * 5 + ["advanced"])
        player = players[name]
        game = player.start(level=level, moves="reveal:4,4")
        mine = player.find_cells(game, "*")[0]
        marks = random.choice(["", "", f"flag:{mine}", f"flag:{mine} unmark:{mine}", "flag:4,4"])
        if marks:
            player.move(game, marks)
        clock.advance(random.choice([20, 30, 40]))
        ending = random.choice(["win"] * 6 + ["lose", "leave", "helped"])
        if ending == "helped":
            player.submit(f"{game}/pause")
            player.submit(f"{game}/resume")
        if ending in ("win", "helped"):
            player.finish_quickly(game)
        elif ending == "lose":
            player.lose(game)
        runs[name, level] += ending in ("lose", "leave")
        if ending == "win" and level == "beginner":
            has_flags = bool(marks) and marks != "flag:4,4"  # That cell is open, and takes no flag.
            wins.append((name, player.load_game(game), has_flags, runs[name, level], number >= 24))
    return players, wins


def count_naively(wins, by):
    bests, streaks = {}, Counter()
    for order, (name, game, has_flags, run, _) in enumerate(wins):
        streaks[name, run] += 1
        value = {
            "time": game.clock_ms,
            "no-flags": None if has_flags else game.clock_ms,
            "speed": game.bbbv * 1000 / game.clock_ms,
            "efficiency": 100 * game.bbbv / game.moves,
            "streak": streaks[name, run],
        }[by]
        if value is not None:
            entry = value if by in ("time", "no-flags") else -value, order, name, value
            bests[name] = min(bests.get(name, entry), entry)
    return [(name, value) for _, _, name, value in sorted(bests.values())]


def check_tables(player, wins):
    for by in MEASURES:
        assert table(player, by) == count_naively(wins, by) != []
        assert table(player, by, period="day") == count_naively([w for w in wins if w[4]], by)


@pytest.mark.slow
def test_each_table_agrees_with_a_naive_count_also_after_rebuilding_and_deleting(app, clock):
    players, wins = play_seeded_games(app, clock)
    check_tables(players["Ann"], wins)
    with app.app_context():
        for owner in db.session.scalars(select(Score.player_id).distinct()).all():
            rebuild_standings(owner)
        db.session.commit()
    check_tables(players["Ann"], wins)
    delete_data(players["Bob"])
    check_tables(players["Ann"], [win for win in wins if win[0] != "Bob"])


@pytest.mark.slow
def test_stored_wins_enter_the_new_tables(app, clock, make_app, new_database):
    _, wins = play_seeded_games(app, clock)
    with app.app_context():
        rows = {
            name: [row._asdict() for row in db.session.execute(select(Base.metadata.tables[name]))]
            for name in ("players", "games", "batches", "scores")
        }
        by_time = db.session.execute(select(Standing.__table__).filter_by(measure="time"))
        rows["standings"] = [row._asdict() | {"ms": int(row.sort_key)} for row in by_time]
    check_tables(Player(make_app(DATABASE_URL=fill_database(new_database(), "0021", rows))), wins)


def test_a_streak_counts_only_the_shown_wins_of_one_name(ann, operator):
    games = [ann.win(10, name) for name in ("Ann", "Ann", "Kim", "Ann")]
    assert table(ann, "streak") == [("Ann", 3), ("Kim", 1)]
    with ann.app.app_context():
        score = db.session.scalar(select(Score.id).filter_by(game_id=get_game_id(games[0])))
    operator.post("/admin/moderation", do="hide-score", score=score)
    assert table(ann, "streak") == [("Ann", 2), ("Kim", 1)]


def test_games_that_were_dealt_in_advance_count_in_the_order_they_are_begun(ann, clock):
    first, second, spoiled = (ann.start() for _ in range(3))
    for game in first, spoiled, second:
        clock.advance(1)
        ann.move(game, "reveal:4,4")
        clock.advance(10)
        if game is not spoiled:
            ann.finish_quickly(game)
    assert table(ann, "streak") == [("Anonymous", 1)]


def test_a_result_names_its_bests_and_its_streak(ann, bob):
    first = ann.win(10)
    assert ann.get(first).id("personal-bests").text == "Time · No flags · 3BV/s · Efficiency"
    page = ann.get(second := ann.win(10_000))
    assert page.id("streak").text == "2 wins in a row."
    assert "Streak" in page.id("personal-bests").text
    assert "Time" not in page.id("personal-bests").text
    assert bob.get(second).id("streak") is None


def test_a_name_leads_to_the_bests_under_that_name_alone(ann, bob):
    own, other = ann.win(10, "Ann"), ann.win(5, "Kim", level="intermediate")
    [row] = bob.get("/scores").id("scores").all("tr", having="data-ms")
    page = bob.get(row.all("a")[0]["href"])
    assert [row["data-by"] for row in page.all("tr", "data-by")] == list(MEASURES)
    links = " ".join(link["href"] for link in page.id("bests").all("a"))
    assert (own in links, other in links, "Kim" in page.text) == (True, False, False)


def test_bests_show_strangers_only_what_the_tables_do(ann, bob, monkeypatch):
    monkeypatch.setattr("web.scores.player_bests.TOP", 0)
    named, anonymous = ann.win(10, "Ann"), bob.win(10)
    bob.get(f"/scores/bests/{get_game_id(named)}", 404)
    assert ann.get("/scores/bests").all("tr", "data-by")[0].text == "Time 10.000 s 1 of 2"
    monkeypatch.setattr("web.scores.player_bests.TOP", 100)
    ann.get(f"/scores/bests/{get_game_id(anonymous)}", 404)
