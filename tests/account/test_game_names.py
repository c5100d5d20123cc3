"""A game bears the name that it was played or saved under, or none."""

import pytest

from tests.support.devices import link_device
from tests.support.operator import list_score_ids, moderate, undo
from tests.support.player import THREE_MINES, Player, get_game_id


def whose(viewer, game):
    return viewer.get(f"{game}/replay").all("title")[0].text.partition(" · ")[0]


def lose(player):
    game = player.start(board=THREE_MINES, moves="reveal:0,1")
    player.lose(game)
    return game


def win_unranked(player, name):
    game = player.start(board=THREE_MINES)
    player.finish(game)
    player.post("/player", name=name, game=get_game_id(game), take_unnamed="off")
    return game


@pytest.fixture
def games(ann):
    """A win and a loss that bear the name Ann, which is on no score and no longer in use."""
    games = win_unranked(ann, "Ann"), lose(ann)
    ann.post("/player", name="Bea")
    return games


def stored_names(player, games):
    return {player.load_game(game).name for game in games}


def test_games_keep_their_name_when_someone_else_uses_the_browser(ann, bob):
    nameless = lose(ann)
    games = win_unranked(ann, "Ann"), lose(ann), ann.win()
    ann.win(name="Bea")
    assert {whose(bob, game) for game in games} == {"Ann’s game"}
    assert whose(bob, nameless) == "Anonymous game"
    assert whose(bob, lose(ann)) == "Bea’s game"


def test_a_name_that_no_score_shows_stays_private(ann, bob, games):
    ann.win()
    assert {whose(bob, game) for game in games} == {"Anonymous game"}


def test_an_older_win_does_not_claim_to_know_who_is_playing(ann):
    older = ann.win(name="Ann"), win_unranked(ann, "Ann")
    latest = ann.win(name="Bea")
    for game in older:
        assert ann.get(game).id("playing-as").text.startswith("Saved as Ann")
    assert ann.get(latest).id("playing-as").text.startswith("Playing as Bea")


@pytest.mark.both_databases
def test_a_name_is_corrected_and_taken_off_in_every_spelling(ann, games):
    games = *games, win_unranked(ann, "ANN")
    other = win_unranked(ann, "Bea")
    assert [each.text.lower() for each in ann.get("/player").all("h3")][1] == "ann 2 wins"
    ann.post("/player/names/correct", old="ann", name="Anne")
    assert stored_names(ann, games) == {"Anne"}
    ann.post("/player/names/remove", old="Anne")
    assert stored_names(ann, games) == {None}
    assert ann.load_game(other).name == "Bea"


@pytest.mark.both_databases
def test_blocking_takes_a_name_off_games_until_it_is_undone(operator, ann, games):
    action = moderate(operator, "block-name", name="a n n")
    assert stored_names(ann, games) == {None}
    ann.post("/player", name="Cy", game=get_game_id(games[0]))
    undo(operator, action)
    assert [ann.load_game(game).name for game in games] == ["Cy", "Ann"]


def test_the_command_removes_a_name_from_games(run_command, ann, games):
    run_command("names", "remove", "ANN")
    assert stored_names(ann, games) == {None}


@pytest.mark.parametrize("kind", ["hide-score", "hide-player", "block-player"])
def test_hiding_keeps_a_name_off_other_games_too(operator, ann, bob, kind):
    ann.win(name="Ann")
    lost = lose(ann)
    action = moderate(operator, kind, score=list_score_ids(operator)[0])
    assert whose(bob, lost) == "Anonymous game"
    undo(operator, action)
    assert whose(bob, lost) == "Ann’s game"


def test_games_keep_their_names_through_a_merge(ann, bob):
    ann.win(name="Ann")
    bob.win(name="Bob")
    lost = lose(ann), lose(bob)
    link_device(ann, bob)
    assert [whose(Player(ann.app), game) for game in lost] == ["Ann’s game", "Bob’s game"]
