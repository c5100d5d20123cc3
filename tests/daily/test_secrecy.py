"""No route gives today's layout to one who lost, or as a file or a new game to anyone."""

from types import SimpleNamespace

import pytest
from sqlalchemy import update

from models import GameRecord, PuzzleRecord, db
from tests.support.daily import begin_daily, open_daily, win_daily
from tests.support.database import count_rows
from tests.support.imports import download_file, get_refusal, import_game
from tests.support.player import Player, get_game_id
from tests.support.secrecy import OWN_PAGES, build_requests, count_cells, send_requests
from tests.support.stats import get_summaries

NO_RACE = SimpleNamespace(code="none")
MIDNIGHT = "2031-05-15 00:00"
PLAYING = {*OWN_PAGES, "play.pause", "play.hint"}
WATCHING = {"replay.show", "replay.show_timeline", "replay.review", "replay.explain_hesitations"}


def mines_on(page):
    return list(page.states.values()).count("mine")


@pytest.mark.slow
@pytest.mark.usefixtures("unhurried")
def test_no_route_gives_todays_layout(app, operator, clock):
    loser, winner, quitter, stranger = (Player(app) for _ in range(4))
    lost, won, left = begin_daily(loser), win_daily(winner, clock), begin_daily(quitter)
    assert mines_on(loser.lose(lost)) == 1
    layout = loser.load_game(lost).layout

    for player, game, allowed in [
        (loser, lost, {*OWN_PAGES, "replay.verdict"}),
        (quitter, left, PLAYING),
        (winner, won, OWN_PAGES | WATCHING),
        (loser, won, set()),
        (stranger, won, set()),
        (stranger, lost, set()),
    ]:
        sees_the_win = game == won and allowed
        for rule, response in send_requests(player, build_requests(app, NO_RACE, game)):
            assert response.status_code < 500, rule
            assert layout[:64] not in response.text.replace("/", ""), rule
            if "game_id" in rule.arguments and rule.endpoint not in allowed:
                assert response.status_code in (404, 409), rule
            if not sees_the_win:
                assert count_cells(response, "wrong-flag", "unopened", "flag") == 0, rule
                assert count_cells(response, "mine") <= (player is loser), rule
        for field in ("board_of", "again"):
            player.get("/new", 409 if allowed else 404, **{field: get_game_id(game)})
    assert operator.get(f"/admin{won}/replay").id("downloads") is None
    operator.get(f"/admin{lost}/replay", 404)
    with app.app_context():
        on_the_board = db.session.query(GameRecord).filter_by(layout=layout)
        assert [record.source for record in on_the_board] == ["daily"] * 4
        assert not db.session.query(PuzzleRecord).filter_by(game_id=get_game_id(lost)).count()


def test_everything_opens_at_midnight(ann, bob, clock):
    game = begin_daily(ann)
    ann.lose(game)
    clock.set("2031-05-14 23:59:59.999")
    assert "until midnight UTC" in ann.get(f"{game}/replay", 409).text
    clock.set(MIDNIGHT)
    assert mines_on(ann.get(game)) == 40
    assert "midnight" not in ann.get(game).id("result").text
    ann.post(f"{game}/retry", 303)
    for player in (ann, bob):
        player.get(f"{game}/replay")
        for copy in (
            player.start(board_of=get_game_id(game)),
            import_game(player, download_file(player, game, "board.mbf")),
        ):
            assert player.load_game(copy).layout == ann.load_game(game).layout


def test_an_attempt_lost_after_midnight_is_open_at_once(ann, clock):
    game = begin_daily(ann)
    clock.set(MIDNIGHT)
    assert mines_on(ann.lose(game)) == 40


@pytest.mark.usefixtures("unhurried")
def test_the_loser_is_told_why_and_when_the_rest_opens(ann):
    game = begin_daily(ann)
    result = ann.lose(game).id("result")
    assert "midnight UTC" in result.id("secret-note").text
    verdict = ann.post(result.id("verdict")["hx-post"])
    assert "mine" in verdict.text
    assert ann.client.post(f"{game}/verdict").location == game


def test_the_loss_counts_at_once(ann, clock):
    win_daily(ann, clock)
    clock.advance(86400)
    ann.lose(begin_daily(ann))
    assert ann.get("/daily").id("streak").text == "0 days"
    assert "lost with" in ann.get("/daily").id("share").text
    assert "50%" in get_summaries(ann)["Daily board"]


@pytest.mark.usefixtures("unhurried")
@pytest.mark.parametrize("end", [Player.lose, Player.finish])
def test_no_page_offers_what_would_be_refused(ann, end):
    game = begin_daily(ann)
    end(ann, game)
    pages = [game, "/", "/daily", "/stats", "/puzzles/mistakes"]
    if end is Player.lose:
        offered = ann.post(f"{game}/verdict").all("a")
    else:
        offered, pages = [], [*pages, f"{game}/replay"]
    for page in map(ann.get, pages):
        offered += page.all("a", having="href")
        assert page.id("retry") is None
        names = {field.attributes.get("name") for field in page.all("input")}
        assert "board_of" not in names
        assert end is Player.finish or "game" not in names
    for address in {link["href"] for link in offered if game in link["href"]}:
        ann.get(address)


def test_a_winner_cannot_type_or_import_the_board_in(app, ann, bob, clock):
    game = win_daily(ann, clock)
    layout = ann.load_game(game).layout
    board = "/".join(layout[start : start + 16] for start in range(0, 256, 16))
    assert "until midnight UTC" in ann.post("/games", 409, board=board).text
    # Refusing anyone else would confirm a guess at the layout.
    bob.lose(begin_daily(bob))
    typed = bob.start(board=board)
    bob.lose(typed)
    games = count_rows(app, GameRecord)
    assert "until midnight UTC" in get_refusal(ann, download_file(bob, typed, "board.mbf"), 409)
    assert count_rows(app, GameRecord) == games
    clock.set(MIDNIGHT)
    ann.start(board=board)


def test_a_copy_made_by_an_earlier_release_gives_no_file_or_game(app, ann, bob, clock):
    copy = ann.start(board="*.*../...../....*")
    midnight = ann.load_game(open_daily(ann)).secret_until
    with app.app_context(), db.engine.begin() as connection:
        connection.execute(update(GameRecord).values(secret_until=midnight))
    assert ann.lose(copy).id("retry") is None
    ann.post(f"{copy}/retry", 409)
    ann.post("/games", 409, again=get_game_id(copy))
    ann.get(f"{copy}/board.mbf", 409)
    bob.get(copy, 404)
    clock.set(MIDNIGHT)
    assert mines_on(bob.get(copy)) == 3
