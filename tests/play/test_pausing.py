import pytest

from tests.support.player import THREE_MINES


@pytest.mark.both_databases
def test_a_pause_stops_the_clock_and_hides_the_board(ann, clock):
    game = ann.start(board=THREE_MINES, moves="reveal:1,0 flag:0,0")
    clock.advance(3)
    for _ in range(2):
        for answer in (ann.post(f"{game}/pause"), ann.get(game)):
            assert list(answer.states.values()) == ["covered"] * 15
            assert (answer.status, answer.id("clock").text) == (("paused", 2), "3")
        clock.advance(100)
    assert "The game is paused" in ann.move(game, "reveal:3,0", 409).text
    for _ in range(2):
        assert ann.post(f"{game}/resume").states["c-0-0"] == "flag"
        clock.advance(1)
    assert ann.finish(game).id("status")["data-ms"] == "5000"


def ranking_note(page):
    """The page always holds both notes, and the style sheet shows the one that applies."""
    shown = "if-unranked" if "data-unranked" in page.id("game") else "if-ranked"
    [note] = [span for span in page.id("ranking").all("span") if span["class"] == shown]
    return note.text


def test_a_paused_game_is_unranked_and_says_so(ann):
    game = ann.start(moves="reveal:4,4")
    assert ranking_note(ann.get(game)) == "A pause, a hint or the odds make this game unranked."
    for path in ("pause", "resume"):
        assert ann.post(f"{game}/{path}").id("status")["data-unranked"] == "paused"
        assert ranking_note(ann.get(game)) == "This game is unranked."
    assert "Unranked: the game was paused" in ann.finish(game).text
    assert ann.scores() == []


def test_only_the_owner_can_pause_and_only_a_running_game(ann, bob):
    bob.post(ann.start(moves="reveal:4,4") + "/pause", 404)
    ann.post(ann.start() + "/pause", 409)
    ann.post(ann.win() + "/pause", 409)
    assert len(ann.scores()) == 1
