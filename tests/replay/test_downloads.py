import pytest

from game.formats import evf, mbf
from game.layout import Layout
from game.replay import Recording
from game.variants import CLASSIC
from tests.support.imports import download_file, get_move_log, get_refusal, import_game
from tests.support.player import Player
from tests.support.races import HostedRace
from tests.support.replay_files import BOARD, analyse_with_toollib, needs_toollib
from tests.support.requirements import load_reference
from web.admin.prune_games import prune
from web.replay import downloads

FILES = "replay.evf", "board.mbf"


def links(player, game):
    found = player.get(f"{game}/replay").all("a", having="href")
    return [link["href"] for link in found if link["href"].endswith(FILES)]


def figures(player, game):
    record = player.load_game(game)
    return record.layout, record.width, record.state, record.clock_ms, record.bbbv_cleared


def test_a_replay_offers_its_files_to_anyone(ann, bob):
    game = ann.win(12.5, name="Ann")
    assert links(bob, game) == [f"{game}/{file}" for file in FILES]
    headers = bob.client.get(f"{game}/replay.evf").headers
    assert headers["Content-Disposition"] == "attachment; filename=minesweeper-beginner-12.500s.evf"
    assert b"Ann" not in download_file(bob, game)
    assert mbf.read(download_file(bob, game, "board.mbf")).text == ann.load_game(game).layout


@needs_toollib
def test_the_header_claims_nothing(ann):
    game = ann.win(12.5)
    [read] = analyse_with_toollib([download_file(ann, game)])
    assert read["claims"] == (False, False, "", b"")
    assert read["stated"] == (ann.load_game(game).bbbv, 12_500, True)


@pytest.mark.parametrize("variant", ["knight", "negative", "knight-negative"])
def test_other_variants_are_refused(ann, variant):
    game = ann.start(board=BOARD, variant=variant, moves="reveal:0,0")
    assert links(ann, game) == []
    for file in FILES:
        assert "Only a classic game" in ann.get(f"{game}/{file}", 409).text


@pytest.mark.parametrize("file", FILES)
def test_a_game_in_play_or_pruned_has_no_file(ann, bob, clock, file):
    game = ann.start(board=BOARD, moves="reveal:0,2")
    assert "isn’t over" in ann.get(f"{game}/{file}", 409).text
    bob.get(f"{game}/{file}", 404)
    ann.lose(game)
    clock.advance(91 * 86400)
    with ann.app.app_context():
        prune(days=90)
    assert "cleared away" in ann.get(f"{game}/{file}", 409).text


@pytest.mark.both_databases
@pytest.mark.usefixtures("unhurried")
@needs_toollib
def test_a_try_that_ran_out_of_time_is_an_unfinished_replay(app, bob):
    race = HostedRace(app, "Ann", level="intermediate")
    race.start()
    game = race.play(*race.members)
    race.host.submit(f"{race.url}/finish")
    assert len(links(bob, game)) == 2
    [read] = analyse_with_toollib([download_file(bob, game)])
    assert (read["result"], read["layout"]) == ("playing", bob.load_game(game).layout)
    assert "neither won nor lost" in get_refusal(bob, download_file(bob, game))


@pytest.mark.usefixtures("unhurried")
@needs_toollib
def test_a_game_with_a_pause_a_night_and_a_retry_comes_back_the_same(ann, bob, clock):
    lost = ann.start(board=BOARD, start="0,2", moves="flag:0,0 reveal:0,0 reveal:0,2")
    clock.advance(1.5)
    ann.post(f"{lost}/pause")
    clock.advance(60)
    ann.post(f"{lost}/resume")
    ann.move(lost, "chord:0,1 chord:0,1")
    clock.advance(9 * 3600)
    ann.move(lost, "reveal:2,0")
    won = ann.client.post(f"{lost}/retry").location
    clock.advance(0.25)
    ann.finish(won)
    for game in (lost, won):
        back = import_game(bob, download_file(bob, game))
        assert (figures(bob, back), get_move_log(bob, back)) == (
            figures(ann, game),
            get_move_log(ann, game),
        )


@pytest.mark.usefixtures("unhurried")
@pytest.mark.slow
@needs_toollib
def test_a_long_game_on_the_largest_board_comes_back_the_same(make_app, clock, monkeypatch):
    ann = Player(make_app(RATELIMIT_ENABLED=True))
    game = ann.start(board="/".join(["*." * 50] * 100), moves="reveal:1,0")
    clock.advance(1234.5)
    ann.finish(game)
    assert ann.load_game(game).moves > 5000
    back = import_game(ann, download_file(ann, game))
    assert (figures(ann, back), get_move_log(ann, back)) == (
        figures(ann, game),
        get_move_log(ann, game),
    )
    monkeypatch.setattr(downloads, "MAX_MOVES", 5000)
    assert "over 5000 moves" in ann.get(f"{game}/replay.evf", 409).text
    assert len(download_file(ann, game, "board.mbf")) == 4 + 2 * 5000


@pytest.mark.usefixtures("unhurried")
@pytest.mark.slow
@needs_toollib
def test_the_reference_games_go_out_and_come_in_the_same(ann):
    games, files = load_reference("games.jsonl"), []
    assert len(games) == 44
    for each in games:
        layout, log = Layout.parse("/".join(each["rows"]), CLASSIC), list(map(tuple, each["moves"]))
        files.append(evf.write(Recording(layout, None, log), downloads.SOFTWARE))
        game = import_game(ann, files[-1])
        assert (get_move_log(ann, game), ann.load_game(game).state) == (log, each["result"])
        assert download_file(ann, game) == files[-1]
    for each, read in zip(games, analyse_with_toollib(files), strict=True):
        assert (read["layout"], read["result"]) == ("".join(each["rows"]), each["result"])
        assert (read["stated"][0], read["ms"]) == (each["bbbv"], each["moves"][-1][0])
