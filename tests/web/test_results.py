"""What a result says of how the game was played."""

from tests.web.player import THREE_MINES, Player
from web.core.http import limits
from web.operating.pruning import prune
from web.play import results


def test_moves_are_counted_by_kind_and_those_that_changed_nothing_apart(ann):
    game = ann.start(board=THREE_MINES, moves="reveal:0,1")
    ann.move(game, "chord:0,1 reveal:0,1 flag:0,1 flag:0,0 flag:0,0 reveal:0,0")
    ann.move(game, "chord:0,1 flag:4,0 unmark:4,0 question:4,0")
    answer = ann.move(game, "reveal:2,0 reveal:4,0")
    assert answer.id("moves-made").text == "2 reveals · 2 flags · 1 chord · 5 wasted moves"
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
        patch.setattr(results, "MOST_COUNTED_MOVES", 2)
        patch.setattr(results, "recording_for_judging", None)
        assert ann.get(game).id("moves-made").text == "3 moves"
    clock.advance(2 * 86400)
    with app.app_context():
        prune(days=1)
    assert ann.get(game).id("moves-made").text == "3 moves"


def test_a_result_is_shown_even_when_no_more_may_be_replayed(make_app, monkeypatch):
    monkeypatch.setattr(results, "REPLAYING", limits.REPLAYING._replace(by_player=1))
    player = Player(make_app(RATELIMIT_ENABLED=True))
    game = player.start(board=THREE_MINES, moves="reveal:0,1")
    assert player.lose(game).id("moves-made").text == "2 moves"
