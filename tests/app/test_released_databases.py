import csv
from collections import Counter

import pytest
from sqlalchemy import MetaData, Table, select

from models import db
from tests.support import old_databases
from tests.support.markup import parse
from tests.support.old_databases import readings, release_0003, release_0010
from tests.support.operator import TOKEN, sign_in
from tests.support.player import Player
from tests.support.servers import HttpClient, Server, run_sql, wait_until


@pytest.fixture
def veteran(make_app, tmp_path):
    player = Player(make_app(DATABASE_URL=old_databases.load_sql_dump("0001", tmp_path)))
    player.client.set_cookie("player", old_databases.COOKIE)
    return player


def test_old_games_and_scores_open_whole(veteran):
    assert veteran.scores() == [("Åse", 12.5)]
    assert veteran.get(old_databases.WON).id("status")["data-ms"] == "12500"
    assert veteran.get(old_databases.LOST).states["c-1-1"] == "wrong-flag"
    veteran.post(f"{old_databases.PAUSED}/resume")
    assert veteran.finish(old_databases.PAUSED).id("status")["data-ms"] == "3000"


@pytest.mark.usefixtures("unhurried")
def test_old_games_have_replays_and_count_in_the_statistics(veteran):
    assert (
        veteran.get(f"{old_databases.WON}/replay").states == veteran.get(old_databases.WON).states
    )
    assert len(veteran.post(f"{old_databases.LOST}/review").id("review").all("li")) == 2
    assert "Games 1 Wins 1 Win rate 100%" in veteran.get("/stats").text


@pytest.fixture
def upgraded(make_app, create_database, database_kind, clock):
    clock.set(release_0003.NOW)
    return make_app(DATABASE_URL=release_0003.load(create_database(database_kind)))


@pytest.fixture
def players(upgraded):
    players = {letter: Player(upgraded) for letter in "abc"}
    for letter, player in players.items():
        player.client.set_cookie("player", letter * 64)
    return players


def url_of(name):
    return f"/games/{release_0003.GAMES[name]['id']}"


def values_in(app, table, columns):
    """Read past the models, which may rename a column or convert its values."""
    with app.app_context(), db.engine.connect() as connection:
        found = Table(table, MetaData(), autoload_with=connection)
        if table == "standings":  # The released ones are now those whose measure is the time.
            by_time = select(found, found.c.sort_key.label("ms")).filter_by(measure="time")
            found = by_time.subquery()
        return [tuple(row) for row in connection.execute(select(*found.c[tuple(columns)]))]


def games_with_boards(*states):
    rows = {row["id"]: row for row in release_0003.rows("games")}
    for name, game in release_0003.GAMES.items():
        if (row := rows[game["id"]])["cells"] and row["state"] in states:
            yield url_of(name), game["player"], row


def test_the_released_database_has_every_kind_of_game():
    def kinds(column, table="games"):
        return {row[column] for row in release_0003.rows(table)}

    assert kinds("state") == {"ready", "playing", "paused", "won", "lost"}
    assert kinds("variant") == {"classic", "knight", "negative", "knight-negative"}
    assert kinds("unranked") == {None, "custom", "given", "paused", "hinted", "late"}
    assert kinds("verdict", "judgements") >= {"forced-guess", "needless-guess", "blunder"}
    assert kinds("name", "scores") >= {None, "Åse", "Bob"}
    assert len(release_0003.TABLES) == 7


@pytest.mark.both_databases
def test_migrations_keep_every_released_value(upgraded):
    for table in release_0003.TABLES:
        rows = release_0003.rows(table)
        before = Counter(tuple(row.values()) for row in rows)
        assert Counter(values_in(upgraded, table, rows[0])) == before, table


@pytest.mark.slow
@pytest.mark.both_databases
def test_each_stored_game_is_given_its_source(upgraded):
    sources = {game["id"]: game["source"] for game in release_0003.GAMES.values()}
    assert set(sources.values()) == {"dealt", "given", "daily"}
    assert dict(values_in(upgraded, "games", ["id", "source"])) == sources


def corrected(line):
    """The release put all custom boards together, and took a daily game in play for left.

    It also counted paused, hinted and late games apart.
    """
    was = line["was"]
    match line["player"], line["reading"]:
        case "a", "statistics":
            five_by_three = ["1", "1", "100%", "1", "1", "0.000 s", "0.000 s", "–", "43%"]
            beginner = ["8", "5", "62%", "0", *was[0][4:]]
            return [beginner, *was[1:3], ["2", "0", "0%", "0", "0"], five_by_three, was[5]]
        case "b", "statistics":
            seven_by_six = ["1", "1", "100%", "1", "1", *was[4][5:]]
            late_daily = ["1", "1", "100%", "0", "0"]
            return [was[0], late_daily, *was[2:4], seven_by_six, ["1", "0", "0%", "0", "0"], was[6]]
        case "b", "history":
            return [*was[:7], "In play", was[8]]
    return was


@pytest.mark.slow
@pytest.mark.both_databases
def test_pages_say_what_they_said_in_the_release(players):
    for line in release_0003.READINGS:
        page = players[line["player"]].get(line["url"])
        assert getattr(readings, line["reading"])(page) == corrected(line), line


@pytest.mark.slow
def test_unfinished_games_stay_private_and_can_be_won(players):
    for game, letter, row in games_with_boards("ready", "playing", "paused"):
        player = players[letter]
        players["b" if letter == "a" else "a"].get(game, 404)
        if row["state"] == "paused":
            player.post(f"{game}/resume")
        if row["state"] == "ready":
            y, x = divmod(row["start"] or 0, row["width"])
            player.move(game, f"reveal:{x},{y}")
        player.finish(game)


@pytest.mark.usefixtures("unhurried")
@pytest.mark.slow
def test_stored_reviews_keep_their_reasons(players):
    game = url_of("reviewed loss")
    items = players["b"].get(f"{game}/replay").id("review").all("li")
    shown = {int(item["data-move"]): item.text for item in items}
    reasoned = [row for row in release_0003.rows("judgements") if row["reason"]]
    assert {row["verdict"] for row in reasoned} == {"needless-guess", "blunder"}
    for row in reasoned:
        assert row["reason"] in shown[row["move"]]
    assert "provably a mine" in players["a"].post(f"{game}/verdict").text


@pytest.mark.usefixtures("unhurried")
@pytest.mark.slow
def test_a_review_that_was_begun_can_be_finished(players):
    page = players["b"].post(url_of("loss with only its last move judged") + "/review")
    assert readings.review(page) == [["2", "first"], ["3", "forced-guess"]]


@pytest.mark.slow
def test_pruned_games_keep_their_page_and_have_no_replay(players):
    pruned = [url_of(name) for name in release_0003.GAMES if name.startswith("pruned")]
    assert len(pruned) == 4
    for game in pruned:
        assert "cleared away" in players["a"].get(game).text
        players["a"].get(f"{game}/replay", 409)


@pytest.mark.slow
def test_todays_daily_board_stays_secret_until_midnight(players, clock):
    secret = url_of("daily win"), url_of("copy of today's daily")
    for game in secret:
        players["b"].get(f"{game}/replay", 404)
    clock.set("2031-05-15 00:00")
    for game in secret:
        players["b"].get(f"{game}/replay")


@pytest.mark.slow
def test_a_cookie_finds_its_daily_attempt(players):
    for letter, name in ("a", "daily win"), ("b", "daily in play"), ("c", "daily not begun"):
        assert players[letter].client.post("/daily").location == url_of(name)


@pytest.mark.slow
def test_stored_boards_can_be_played_again(players):
    player = players["a"]
    for field, name in ("again", "reviewed loss"), ("board_of", "knight win"):
        copy = player.start(**{field: release_0003.GAMES[name]["id"]})
        assert player.load_game(copy).layout == player.load_game(url_of(name)).layout


@pytest.mark.slow
@pytest.mark.both_databases
def test_a_new_win_joins_the_stored_scores_under_the_stored_name(players):
    before = players["b"].scores()
    players["b"].win(seconds=1)
    assert players["b"].scores() == [("Bob", 1), *(row for row in before if row[0] != "Bob")]


@pytest.mark.slow
def test_deleting_takes_one_players_stored_data_alone(upgraded, players):
    players["a"].post("/player/delete", 303, confirm="on")
    kept = {(game["id"],) for game in release_0003.GAMES.values() if game["player"] != "a"}
    assert set(values_in(upgraded, "games", ["id"])) == kept
    assert [name for name, _ in players["b"].scores()] == ["Bob", "Anonymous"]


# A migration may drop or change these, since they are worked out from other rows or only say how
# far some work has come. Everything else in schema 0010 must survive.
DERIVED_TABLES = {"tallies", "day_counts"}
DERIVED_COLUMNS = {
    "players": {"revision", "tallied_until", "is_deleted", "naming", "naming_from"},
    "races": {"revision"},
    "actions": {"progress"},
}
KEPT_COLUMNS = {
    table: [column for column in columns if column not in DERIVED_COLUMNS.get(table, ())]
    for table, columns in release_0010.COLUMNS.items()
    if table not in DERIVED_TABLES
}


@pytest.fixture
def site(make_app, create_database, database_kind, clock):
    """The database of schema 0010, upgraded."""
    clock.set(release_0010.NOW)
    return make_app(
        DATABASE_URL=release_0010.load(create_database(database_kind)), ADMIN_TOKEN=TOKEN
    )


@pytest.fixture
def browsers(site):
    browsers = {name: Player(site) for name in release_0010.COOKIES}
    for name, browser in browsers.items():
        browser.client.set_cookie("player", release_0010.COOKIES[name])
    return browsers


def released_values(table, stage):
    rows = release_0010.rows(table, stage)
    return {tuple(row[column] for column in KEPT_COLUMNS[table]) for row in rows}


def test_0010_has_rows_in_every_table_and_games_from_every_source():
    assert len(release_0010.COLUMNS) == 20
    assert all(map(release_0010.rows, release_0010.COLUMNS))
    sources = {row["source"] for row in release_0010.rows("games")}
    assert sources == {"dealt", "given", "daily", "retry", "race", "import"}


@pytest.mark.both_databases
def test_migrations_keep_every_value_of_0010(site):
    """The interrupted work may be at any stage between where it stopped and its end."""
    for table, columns in KEPT_COLUMNS.items():
        before, after = (released_values(table, stage) for stage in ("interrupted", "finished"))
        assert before & after <= set(values_in(site, table, columns)) <= before | after, table


def corrected_since_0010(line):
    """The release counted Åse's hinted win on a card of its own, and lacked the 11th lesson."""
    was = line["was"]
    if line["reading"] == "learning":
        return was | {"lessons": [*was["lessons"][:10], "0", *was["lessons"][10:]]}
    if line["reading"] == "statistics" and line["player"] in ("ase", "phone"):
        return [["6", "4", "67%", *was[0][3:]], *was[1:4], *was[5:]]
    return was


@pytest.mark.slow
@pytest.mark.both_databases
def test_pages_say_what_they_said_at_0010(browsers):
    for line in release_0010.READINGS:
        page = browsers[line["player"]].get(line["url"])
        assert getattr(readings, line["reading"])(page) == corrected_since_0010(line), line


@pytest.mark.slow
def test_a_race_of_0010_keeps_its_results_and_can_go_on(browsers):
    host, race = browsers["ase"], release_0010.RACE
    _, *rows = csv.reader(host.client.get(f"{race}/results.csv").text.splitlines())
    # The release left this name open to being read as a number.
    expected = [[cell.replace("1E5", "'1E5") for cell in row] for row in release_0010.RACE_RESULTS]
    assert rows == expected
    assert host.client.post(f"{race}/start").status_code == 303


@pytest.mark.slow
def test_cookies_of_0010_open_their_own_games_alone(browsers):
    in_play, paused = (release_0010.GAMES[name]["url"] for name in ("in play", "paused"))
    for outsider in ("bob", "signed-out"):
        browsers[outsider].get(in_play, 404)
    browsers["phone"].finish(in_play)
    browsers["bob"].post(f"{paused}/resume")
    assert browsers["bob"].finish(paused).id("status")["data-ms"] == "3250"


@pytest.mark.slow
@pytest.mark.parametrize(("code", "owner"), [("link", "bob"), ("recovery", "ase")])
def test_codes_of_0010_still_link_a_browser(site, browsers, code, owner):
    newcomer = Player(site)
    newcomer.post("/player/join", code=release_0010.CODES[code])
    mine, theirs = (readings.history(each.get("/stats")) for each in (newcomer, browsers[owner]))
    assert mine == theirs


@pytest.mark.slow
@pytest.mark.both_databases
def test_the_operators_actions_of_0010_hold_and_can_be_undone(site, browsers):
    bob, operator = browsers["bob"], sign_in(site)
    bob.post("/player", 400, name="rude word")
    brought_back = {
        "block-name": ("Rude Word", 13),
        "block-player": ("Blocked", 10),
        "hide-score": ("Robo", 8),
    }
    for kind, score in brought_back.items():
        assert score not in bob.scores()
        operator.post("/admin/moderation", do="undo", action=release_0010.ACTIONS[kind])
        assert score in bob.scores()


@pytest.fixture
def unvisited(new_database):
    """A real server on the database of schema 0010, which no player or operator visits."""
    with Server(release_0010.load(new_database())) as server:
        yield server


def is_as_the_release_finished_it(server, table, *columns):
    found = run_sql(server.database, f"SELECT {', '.join(columns)} FROM {table}")
    finished = release_0010.rows(table, "finished")
    return set(map(tuple, found)) == {tuple(row[name] for name in columns) for row in finished}


@pytest.mark.deploy
def test_a_deletion_and_a_rename_interrupted_at_0010_finish_by_themselves(unvisited):
    wait_until(lambda: is_as_the_release_finished_it(unvisited, "players", "id", "name"))
    wait_until(lambda: is_as_the_release_finished_it(unvisited, "scores", "id", "name"))
    table = parse(HttpClient(unvisited.url).send("/scores?variant=knight&no_guess=on")[1])
    assert readings.table(table) == [["Typo", "24000", False]]


@pytest.mark.deploy
def test_an_action_interrupted_at_0010_finishes_by_itself(unvisited):
    wait_until(lambda: is_as_the_release_finished_it(unvisited, "scores", "id", "hidden_by"))


@pytest.mark.slow
@pytest.mark.both_databases
def test_the_operator_can_undo_an_action_interrupted_at_0010(site):
    operator = sign_in(site)

    def listed():
        tables = (operator.scores(variant=each, no_guess="on") for each in ("knight", "negative"))
        return [("Hidden", 26) in table for table in tables]

    assert listed() == [False, False]
    operator.post("/admin/moderation", do="undo", action=release_0010.ACTIONS["interrupted"])
    assert listed() == [True, True]
