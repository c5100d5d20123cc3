"""What a result says of how the game was played."""

import csv

from sqlalchemy import create_engine, text

from tests.support.old_databases import release_0003
from tests.support.player import THREE_MINES, Player
from web.admin.prune_games import prune
from web.config import parse_database_url
from web.play import result_panel


def test_moves_are_counted_by_kind_and_those_that_changed_nothing_apart(ann):
    game = ann.start(board=THREE_MINES, moves="reveal:0,1")
    ann.move(game, "chord:0,1 reveal:0,1 flag:0,1 flag:0,0 flag:0,0 reveal:0,0")
    ann.move(game, "chord:0,1 flag:4,0 unmark:4,0 question:4,0")
    answer = ann.move(game, "reveal:2,0 reveal:4,0")
    assert (
        answer.id("moves-made").text
        == "2 reveals · 2 flags · 2 marks changed · 1 chord · 5 wasted moves"
    )
    assert answer.id("no-flags") is None


def test_a_win_is_marked_only_if_no_flag_was_ever_placed(ann):
    assert ann.finish(ann.start(board=THREE_MINES)).id("no-flags").text == "No flags"
    for played in ("flag:0,0", "flag:0,0 unmark:0,0"):
        assert ann.finish(ann.start(board=THREE_MINES, moves=played)).id("no-flags") is None


def test_a_loss_gives_the_time_that_its_pace_was_heading_for(ann, clock):
    game = ann.start(board=".*.*.*.", moves="reveal:0,0")
    clock.advance(3)
    assert "you would have won in 12.0 s" in ann.lose(game).id("pace").text
    assert ann.get(ann.start(board=THREE_MINES, moves="reveal:0,0")).id("pace") is None
    assert ann.get(ann.win()).id("pace") is None


def test_a_long_or_pruned_game_gives_only_its_number_of_moves(app, ann, clock, monkeypatch):
    game = ann.start(board=THREE_MINES, moves="reveal:0,1 flag:0,0 reveal:2,0")
    with monkeypatch.context() as patch:
        patch.setattr(result_panel, "MAX_COUNTED_MOVES", 2)
        patch.setattr(result_panel, "load_secret_recording", None)
        assert ann.get(game).id("moves-made").text == "3 moves"
    clock.advance(2 * 86400)
    with app.app_context():
        prune(days=1)
    assert ann.get(game).id("moves-made").text == "3 moves"


def test_passing_through_the_first_kind_of_flag_costs_no_efficiency(ann):
    def figures(*marks):
        game = ann.start(board="-.-/.../*..", variant="negative", moves="reveal:1,0")
        for mark in marks:
            ann.move(game, f"{mark}:0,0")
        pages = ann.lose(game), ann.lose(ann.client.post(f"{game}/retry").location)
        return [(page.all("dd")[-1].text, page.id("moves-made").text) for page in pages]

    counts = "2 reveals · 1 flag · 0 chords · 0 wasted moves"
    assert figures("flag", "negative-flag") == figures("negative-flag") == [("33%", counts)] * 2
    taken_off = "2 reveals · 1 flag · 1 mark changed · 0 chords · 0 wasted moves"
    assert figures("flag", "negative-flag", "unmark") == [("25%", taken_off)] * 2


def test_the_statistics_and_their_file_give_the_same_efficiency(ann):
    moves = "reveal:1,0 flag:0,0 negative-flag:0,0 reveal:3,0"
    game = ann.start(board="-.*.", variant="negative", moves=moves)
    for url in game, "/stats":
        assert "Efficiency 67%" in ann.get(url).text
    [row] = csv.DictReader(ann.client.get("/stats.csv").text.splitlines())
    assert (row["moves"], row["efficiency"]) == ("3", "0.6667")


def test_a_stored_game_has_its_turned_flags_counted(make_app, new_database):
    """The release's database holds one game with a negative flag, which was placed at once."""
    [batch] = [row for row in release_0003.rows("batches") if "negative-flag" in row["moves"]]
    url = release_0003.load(new_database())
    engine = create_engine(parse_database_url(url))
    with engine.begin() as connection:
        turned = "UPDATE batches SET moves = 'flag:1,0 flag:4,0 negative-flag:4,0' WHERE id = :id"
        connection.execute(text(turned), {"id": batch["id"]})
    engine.dispose()
    assert Player(make_app(DATABASE_URL=url)).load_game(batch["game_id"]).turned_flags == 1
