import pytest

from tests.support.daily import begin_daily
from tests.support.database import get_all_rows
from tests.support.player import get_game_id
from tests.support.races import HostedRace
from tests.support.requirements import load_reference

pytestmark = pytest.mark.usefixtures("unhurried")

LAST_GUESS = "1HH1/HHH2/H3HH"


def analyse(player, position, mines, **fields):
    return player.get("/analysis", position=position, mines=mines, **fields)


def hints(page):
    return {name[2:]: cell["data-hint"] for name, cell in page.cells.items() if "data-hint" in cell}


def test_the_bare_address_shows_an_empty_board_and_stores_nothing(app, ann):
    page = ann.get("/analysis")
    assert list(page.states.values()) == ["covered"] * 81
    assert not any(get_all_rows(app).values())


def test_safe_cells_mines_and_odds_are_shown_and_flags_are_no_evidence(ann):
    page = analyse(ann, "1H1FHH", 2)
    assert page.id("analysis")["data-state"] == "safe"
    assert hints(page) == {"1-0": "mine", "3-0": "safe"}
    odds = [float(cell["data-odds"]) for cell in page.cells.values() if "data-odds" in cell]
    assert odds == [1, 0, 0.5, 0.5]
    assert float(page.id("analysis")["data-win"]) == 1


def test_a_decided_cell_comes_with_its_proof_and_another_with_its_risk(ann):
    proof = analyse(ann, "1H1HHH", 2, cell="3,0").id("explanation")
    assert "(row 1, column 4) is safe." in proof.all("p")[0].text
    assert len(proof.all("li")) == 2
    assert "Its risk is 50%" in analyse(ann, "1H1HHH", 2, cell="5,0").id("chosen").text


def test_an_endgame_has_one_best_guess_and_each_candidates_chance(ann):
    page = analyse(ann, LAST_GUESS, 4)
    assert (page.id("analysis")["data-state"], page.id("analysis")["data-win"]) == ("guess", "0.6")
    assert [cell for cell, hint in hints(page).items() if hint == "guess"] in (["1-1"], ["3-2"])
    wins = [float(row["data-win"]) for row in page.id("candidates").all("tr", "data-win")]
    assert wins == [0.6, 0.6, 0.4, 0.4, 0.4, 0.4, 0.4]


def test_a_chance_of_winning_is_given_only_where_it_is_exact(ann):
    page = analyse(ann, "/".join(["1" + "H" * 8, *["H" * 9] * 8]), 10)
    assert "data-win" not in page.id("analysis")
    assert list(hints(page).values()) == ["guess"]


@pytest.mark.parametrize(
    ("position", "mines", "marked", "reason"),
    [
        ("HHH1/4HHH", 5, {"0-1"}, "can’t be right"),
        ("1.../...H", 1, {"0-0"}, "can’t be right"),
        ("1HHH1/4HHHH/HHHHH", 5, {"0-0", "0-1"}, "can’t all be right"),
        ("1HH1", 1, set(), "need at least 2, and the total is 1"),
        ("H1HH", 3, set(), "at most 2 can fit, and the total is 3"),
    ],
)
def test_an_impossible_position_says_why(ann, position, mines, marked, reason):
    page = analyse(ann, position, mines)
    assert page.id("analysis")["data-state"] == "impossible"
    assert reason in page.id("analysis").text
    assert hints(page) == dict.fromkeys(marked, "reason")


def test_a_zero_is_a_blank_unless_some_mine_is_negative(ann):
    assert hints(analyse(ann, "H0HHH", 2)) == {
        "0-0": "safe",
        "2-0": "safe",
        "3-0": "mine",
        "4-0": "mine",
    }
    signed = analyse(ann, "H0HHH", 2, variant="negative")
    assert hints(signed) == {"0-0": "mine", "2-0": "mine", "3-0": "safe", "4-0": "safe"}


@pytest.mark.slow
def test_the_reference_positions_give_their_odds(ann):
    for expected in load_reference("positions.jsonl")[::5]:
        cells = analyse(ann, "/".join(expected["rows"]), expected["mines"]).cells.values()
        odds = [float(cell["data-odds"]) if "data-odds" in cell else None for cell in cells]
        assert odds == pytest.approx([p for row in expected["p"] for p in row], abs=1e-7)


def test_a_lost_game_and_its_replay_lead_to_their_positions(ann, bob):
    game = ann.start(board=".*..*", moves="reveal:0,0 reveal:2,0 flag:4,0 reveal:1,0")
    page = bob.get(bob.get(game).id("analyse")["href"])
    assert list(page.states.values()) == ["open", "covered", "open", "covered", "flag"]
    earlier = bob.get(bob.get(f"{game}/replay", move=1).id("analyse")["href"])
    assert list(earlier.states.values()) == ["open", *["covered"] * 4]


def test_a_given_boards_own_split_of_signs_is_kept_in_its_link(ann):
    game = ann.start(board="-.-..", variant="negative", moves="reveal:1,0 reveal:0,0")
    link = ann.get("/analysis", game=get_game_id(game)).id("copy-link")["data-copy-link"]
    assert hints(ann.get(link)) == {"0-0": "mine", "2-0": "mine", "3-0": "safe", "4-0": "safe"}


def test_a_game_in_play_or_on_a_secret_board_is_neither_offered_nor_analysed(app, ann, bob):
    playing, daily = ann.start(moves="reveal:4,4"), begin_daily(ann)
    ann.lose(daily)
    race = HostedRace(app, "Cat", "Dan")
    race.start()
    cat = race.members[0]
    cat.lose(racing := race.play(cat))
    for player, game in (ann, playing), (ann, daily), (cat, racing):
        assert player.get(game).id("analyse") is None
        player.get("/analysis", 409, game=get_game_id(game), move=1)
        bob.get("/analysis", 404, game=get_game_id(game), move=1)


def test_a_puzzle_leads_there_only_once_it_is_solved(ann):
    game = ann.start(board=".*...*.", moves="reveal:0,0 reveal:2,0 reveal:5,0")
    puzzle = ann.submit("/puzzles", game=get_game_id(game), move=3)
    assert ann.get(puzzle).id("analyse") is None
    link = ann.post(f"{puzzle}/answer", cell="3,0").id("analyse")["href"]
    assert hints(ann.get(link))["3-0"] == "safe"
