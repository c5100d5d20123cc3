import pytest

from game.bot_detection import get_move_times, is_too_fast, timing_variation
from game.layout import Layout
from game.metrics import Metrics
from game.replay import Recording
from game.variants import VARIANTS
from tests.support.requirements import load_reference


def recorded(board, batches):
    return Recording(Layout.parse(board, VARIANTS["classic"]), None, batches)


@pytest.fixture(scope="module")
def wins():
    """Each won reference game, with the time of its first reveal and of each later change."""
    found = []
    for game in load_reference("games.jsonl"):
        if game["result"] == "won":
            first = next(ms for ms, move in game["moves"] if move.startswith("reveal"))
            times = get_move_times(recorded("/".join(game["rows"]), game["moves"]))
            found.append((game, first, times or [first]))
    return found


def is_programs(win, arrival):
    game, first, times = win
    ms = round(arrival(times[-1]) - arrival(first))
    return is_too_fast(Metrics(ms, len(game["moves"]), game["bbbv"], game["bbbv"]), len(times))


def in_bunches(every):
    """The first reveal goes alone. The moves after it are held up until the next bunch."""
    return lambda ms: -(-ms // every) * every


@pytest.mark.parametrize(
    "arrival",
    [lambda ms: ms, lambda ms: ms / 1.4, in_bunches(300), in_bunches(1000), in_bunches(5000)],
    ids=["own pace", "1.4 times", "bunches of 0.3 s", "bunches of 1 s", "bunches of 5 s"],
)
def test_no_real_win_is_called_a_programs(wins, arrival):
    judged = [is_programs(win, arrival) for win in wins if win[0]["bbbv"] >= 5]
    assert len(judged) >= 30
    assert not any(judged)


def test_every_quick_expert_win_is_a_programs_at_four_times_its_pace(wins):
    experts = [win for win in wins if "".join(win[0]["rows"]).count("*") == 99]
    quick = [win for win in experts if win[0]["moves"][-1][0] < 50_000]
    assert quick
    assert all(is_programs(win, lambda ms: ms / 4) for win in quick)


def test_any_win_in_one_request_is_a_programs(wins):
    assert all(is_programs(win, lambda _: 0) for win in wins)


@pytest.mark.parametrize(
    ("least_ms", "bbbv", "moves"),
    [(200, 1, 0), (900, 5, 10), (2000, 30, 10), (2600, 39, 10), (4000, 40, 10), (7200, 40, 100)],
)
def test_the_limits_are_exact(least_ms, bbbv, moves):
    assert is_too_fast(Metrics(least_ms - 1, moves + 1, bbbv, bbbv), moves)
    assert not is_too_fast(Metrics(least_ms, moves + 1, bbbv, bbbv), moves)


def test_only_changes_after_the_first_reveal_are_timed():
    batches = [
        (0, "flag:0,0 chord:1,0 reveal:1,0"),
        (100, "reveal:1,0 flag:0,0 chord:1,0"),
        (200, "flag:2,0 reveal:1,1"),
        (300, "unmark:2,0"),
    ]
    assert get_move_times(recorded("*.*../...../....*", batches)) == [200, 200, 300]


def test_a_metronome_is_even_however_many_moves_it_sends_at_a_time():
    assert timing_variation([500, 1000, 1500, 2000]) == 0
    assert timing_variation([0, 500, 500, 1000, 1000, 1500, 2000, 2000]) == 0
    assert timing_variation([100, 400, 500, 800]) == 0.5
    assert timing_variation([0, 0, 0, 0, 100]) is None
