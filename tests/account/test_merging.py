"""What two players have when they have become one."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select

import models
from models import Base, PuzzleProgress, Standing, db
from tests.support.daily import begin_daily, open_daily
from tests.support.database import count_rows, dump_database, update_game
from tests.support.devices import are_one_player, get_link_code, get_recovery_code, link_device
from tests.support.lessons import ONE_ONE, get_progress
from tests.support.operator import moderate, undo
from tests.support.player import Player, get_game_id
from tests.support.puzzles import is_right_answer, make_mistake, start_puzzle
from tests.support.races import HostedRace, win_try
from web.account import merge_players
from web.scores.save_scores import rebuild_standings

pytestmark = pytest.mark.both_databases


@pytest.fixture(
    params=[pytest.param("the code's player stays", marks=pytest.mark.slow), "the joiner stays"]
)
def merge(request, ann, bob):
    """Bob uses Ann's code. The one with more games keeps their id, which mustn't matter."""
    for _ in range(10):
        (ann if "code" in request.param else bob).start()
    return lambda: link_device(ann, bob)


def standings_in(app):
    with app.app_context():
        return set(db.session.execute(select(Standing.__table__)))


def test_games_scores_and_names_of_both_are_kept(app, ann, bob, merge):
    games = [ann.win(30, "Ann"), ann.win(9, "Kim"), bob.win(20, "ANN"), bob.win(8, "Bob")]
    games += [ann.win(40, level="intermediate"), bob.start(moves="reveal:4,4")]
    merge()
    assert ann.scores() == [("Bob", 8), ("Kim", 9), ("ANN", 20)]
    assert bob.get("/player").id("name")["value"] == "Kim"
    assert ann.get("/stats").text == bob.get("/stats").text
    assert (
        len({ann.load_game(game).player_id for game in games})
        == count_rows(app, models.Player)
        == 1
    )
    merged, owner = standings_in(app), ann.load_game(games[0]).player_id
    with app.app_context():
        rebuild_standings(owner, {row.ranking for row in merged})
        db.session.commit()
    assert standings_in(app) == merged


def test_the_only_name_stays(ann, bob, merge):
    bob.post("/player", name="Bob")
    merge()
    assert ann.get("/player").id("name")["value"] == "Bob"


def test_the_statistics_count_the_games_of_both(ann, bob):
    for player in (bob, bob, bob, ann, ann, ann, ann):
        player.win()
    link_device(ann, bob)
    assert "Games 7 Wins 7" in ann.get("/stats").text


@pytest.mark.usefixtures("unhurried")
def test_lessons_and_puzzles_are_added_up(app, ann, bob, merge):
    for player, steps in (ann, [(1, "2,1")]), (bob, [(1, "2,1"), (2, "2,2")]):
        for step, cell in steps:
            player.post(ONE_ONE, step=step, cell=cell)
        puzzle = start_puzzle(player, **make_mistake(player))
        assert is_right_answer(player, puzzle, "3,0")
    merge()
    assert get_progress(ann)[2] == 2
    ann.get(puzzle)
    with app.app_context():
        assert db.session.scalars(select(PuzzleProgress.solved)).all() == [2]


def test_a_race_has_the_player_once_with_the_tries_of_both(app, ann, bob, clock, merge):
    race = HostedRace(app, "Cat", level="expert")
    hosted = bob.submit("/races")
    for player, name in (ann, "Ann"), (bob, "Bob"):
        clock.advance(1)
        player.submit(f"{race.url}/join", name=name)
    race.start()
    ann.lose(race.play(ann))
    win_try(bob, race.play(bob))
    merge()
    rows = ann.get(f"{race.url}/standings").id("standings").all("tr", having="data-percent")
    assert [(row.all("bdi")[0].text, "data-ms" in row) for row in rows] == [
        ("Ann", True),
        ("Cat", False),
    ]
    assert ann.load_game(ann.submit(f"{race.url}/play")).state == "won"
    assert ann.client.get(f"{hosted}/results.csv").status_code == 200


@pytest.mark.parametrize("first_wins", [True, False])
def test_the_daily_attempt_begun_first_counts(ann, bob, clock, merge, first_wins):
    later = open_daily(ann)  # Opened first, but not begun.
    clock.advance(1)
    first = begin_daily(bob)
    clock.advance(1)
    begin_daily(ann)
    clock.advance(50)
    ann.finish(later)
    if not first_wins:
        bob.post(f"{first}/pause")  # Its clock then no longer tells when it was begun.
    clock.advance(9)
    bob.post(f"{first}/resume")
    (bob.finish if first_wins else bob.lose)(first)
    merge()
    assert open_daily(ann) == open_daily(bob) == first
    assert ann.scores("/daily") == ([("Anonymous", 60)] if first_wins else [])
    assert ann.get("/daily").id("streak").text == ("1 day" if first_wins else "0 days")
    assert "on another device first" in bob.get(later).text


def test_the_page_warns_of_a_daily_board_only_if_both_have_begun_it(ann, bob):
    def warning():
        return bob.post("/player/join/check", code=get_link_code(ann)).id("shared-days")

    begin_daily(ann), open_daily(bob)
    assert not warning()
    begin_daily(bob)
    assert "even if it was a win" in warning().text


def test_a_paused_attempt_with_no_stored_start_still_counts_as_the_first(ann, bob, clock, merge):
    first = begin_daily(ann)
    ann.post(f"{first}/pause")
    clock.advance(5)
    bob.finish(begin_daily(bob))
    clock.advance(5)
    ann.post(f"{first}/resume")
    ann.lose(first)
    update_game(ann, first, started_at=None)  # As in a game from before that column.
    merge()
    assert (open_daily(bob), ann.scores("/daily")) == (first, [])


def test_a_daily_attempt_that_is_still_running_can_no_longer_score(ann, bob, clock, merge):
    ann.lose(begin_daily(ann))
    clock.advance(1)
    later = begin_daily(bob)
    merge()
    clock.advance(60)
    bob.finish(later)
    assert ann.scores("/daily") == []


@pytest.mark.parametrize("is_begun", [True, False])
def test_a_daily_board_that_was_only_opened_is_dropped(ann, bob, clock, merge, is_begun):
    first = open_daily(ann)
    clock.advance(1)
    second = begin_daily(bob) if is_begun else open_daily(bob)
    merge()
    kept, dropped = (second, first) if is_begun else (first, second)
    assert open_daily(ann) == open_daily(bob) == kept
    ann.get(dropped, 404)


def test_devices_and_recovery_codes_of_both_go_on_working(app, ann, bob, merge):
    tablets = [link_device(player, Player(app)) for player in (ann, bob)]
    kept = [get_recovery_code(player) for player in (ann, bob)]
    merge()
    cleared = [Player(app), Player(app)]
    for player, code in zip(cleared, kept, strict=True):
        player.post("/player/join", code=code)
    assert are_one_player(ann, bob, *tablets, *cleared)
    get_recovery_code(ann)
    for code in kept:
        Player(app).post("/player/join", 400, code=code)


def test_a_merge_is_no_way_out_of_a_block_and_the_block_can_be_undone(ann, bob, merge, operator):
    bob.win(20, "Bob")
    score = operator.get("/admin").all(having="data-score")[0]["data-score"]
    block = moderate(operator, "block-player", score=score)
    ann.win(30, "Ann")
    merge()
    assert ann.scores() == []
    undo(operator, block)
    assert ann.scores() == [("Bob", 20), ("Ann", 30)]


def test_a_player_who_was_blocked_twice_is_blocked_until_both_are_undone(ann, bob, operator):
    for player, name in (ann, "Ann"), (bob, "Bob"):
        player.win(name=name)
    with ann.app.app_context():
        scores = db.session.scalars(select(models.Score.id)).all()
    blocks = [moderate(operator, "block-player", score=score) for score in scores]
    link_device(ann, bob)
    for block, shown in zip(blocks, (0, 2), strict=True):
        undo(operator, block)
        assert len(ann.scores()) == shown


def test_a_merge_that_fails_leaves_all_as_it_was(app, ann, bob, merge, monkeypatch):
    for player in (ann, bob):
        player.win(name="Ann")
        player.finish(begin_daily(player))
    code, columns = get_link_code(ann), list(merge_players._owner_columns())
    before = dump_database(app)

    def fail_at_the_end():
        yield from columns
        raise ZeroDivisionError

    with monkeypatch.context() as patch:
        patch.setattr(merge_players, "_owner_columns", fail_at_the_end)
        with pytest.raises(ZeroDivisionError):
            bob.post("/player/join", code=code)
    assert dump_database(app) == before
    bob.post("/player/join", code=code)


def test_a_request_that_a_merge_overtakes_is_the_merged_players(app, ann, bob, monkeypatch):
    games = [ann.win(30, "Ann"), bob.win(20)]
    codes = [get_link_code(ann)]

    def merge_and_parse(name):
        """By now the request has looked its player up."""
        with ThreadPoolExecutor() as pool:
            while codes:
                pool.submit(bob.new_tab().post, "/player/join", code=codes.pop()).result()
        return name

    monkeypatch.setattr("web.account.views.parse_name", merge_and_parse)
    bob.post("/player", name="Bob", game=get_game_id(games[1]))
    assert ann.scores() == [("Bob", 20), ("Ann", 30)]
    assert count_rows(app, models.Player) == 1


def test_every_column_that_names_a_player_is_moved():
    columns = (column for table in Base.metadata.sorted_tables for column in table.c)
    named = {column for column in columns if column.name in ("player_id", "host_id")}
    # Standings are not moved, but worked out again.
    assert set(merge_players._owner_columns()) == named - {Standing.__table__.c.player_id}
