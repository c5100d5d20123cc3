"""No route tells where a running round's mines are."""

import pytest

from models import GameRecord, PuzzleRecord, RaceRound, ReviewedMove, db
from tests.support.database import count_rows
from tests.support.markup import parse
from tests.support.player import get_game_id
from tests.support.races import HostedRace, win_try
from tests.support.secrecy import OWN_PAGES, build_requests, count_cells, send_requests


@pytest.mark.slow
@pytest.mark.usefixtures("unhurried")
def test_no_route_gives_the_layout_until_the_round_is_over(app, bob):
    race = HostedRace(app, "Loser", "Winner", level="intermediate")
    loser, winner = race.members
    race.start()
    lost, won = map(race.play, race.members)
    assert list(loser.lose(lost).states.values()).count("mine") == 1
    win_try(winner, won)
    layout = loser.load_game(lost).layout

    for player, game in (loser, lost), (winner, won), (race.host, lost), (bob, won):
        is_own = player in race.members
        for rule, response in send_requests(player, build_requests(app, race, game)):
            assert response.status_code < 500, rule
            assert layout[:64] not in response.text.replace("/", ""), rule
            assert count_cells(response, "wrong-flag", "unopened") == 0, rule
            is_loss = player is loser and rule.endpoint in (*OWN_PAGES, "play.home")
            assert count_cells(response, "mine") <= is_loss, rule
            if "game_id" in rule.arguments and not (is_own and rule.endpoint in OWN_PAGES):
                assert response.status_code in (404, 409), rule
            if not is_own:
                assert count_cells(response, "open", "flag") == 0, rule
    with app.app_context():
        assert db.session.query(GameRecord).filter_by(layout=layout).count() == 2
        assert not db.session.query(PuzzleRecord).where(PuzzleRecord.game_id.is_not(None)).count()

    assert count_rows(app, ReviewedMove) == 0

    playing = race.play(loser)
    for part in ("hint", "pause", "retry", "review"):
        loser.post(f"{playing}/{part}", 409)
    bob.get(f"{playing}/replay", 404)

    race.host.submit(f"{race.url}/finish")
    assert list(loser.get(lost).states.values()).count("mine") == layout.count("*")
    for player in (loser, race.host, bob):
        assert player.get(f"{won}/replay").status[0] == "won"
        player.get(f"{lost}/timeline")
        assert player.load_game(player.start(board_of=get_game_id(lost))).layout == layout
    assert "The round ended first" in bob.get(f"{playing}/replay").text
    bob.post(f"{playing}/review")
    loser.post(f"{lost}/verdict")
    loser.post(f"{lost}/review")
    loser.submit("/puzzles", game=get_game_id(lost), move=2)


def test_nothing_of_the_board_is_sent_during_the_countdown(app, clock):
    race = HostedRace(app, "Ann")
    (ann,) = race.members
    race.host.submit(f"{race.url}/start")
    clock.advance(4.999)
    with app.app_context():
        layout = db.session.query(RaceRound).one().layout
    asked = [each for each in build_requests(app, race, "none") if "code" in each[0].arguments]
    for player in (ann, race.host):
        for rule, response in send_requests(player, asked):
            assert layout not in response.text.replace("/", ""), rule
            assert not parse(response.text).cells, rule
    ann.submit(f"{race.url}/play", 409)
    assert count_rows(app, GameRecord) == 0
    clock.advance(0.001)
    assert set(ann.get(ann.submit(f"{race.url}/play")).states.values()) == {"covered"}
