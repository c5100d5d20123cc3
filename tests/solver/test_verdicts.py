from collections import Counter
from random import Random

import pytest

from game.layout import Layout
from game.moves import Action, Move
from game.replay import Recording, build_replay
from game.review import review_moves
from game.solver.budget import UNLIMITED
from game.variants import VARIANTS
from tests.support.boards import play_game
from tests.support.positions import step_budget
from tests.support.requirements import load_reference
from tests.support.sat import Board

WORST_LAST = ["safe", "forced-guess", "needless-guess", "unknown", "blunder"]


def recorded(board, batches, variant="classic"):
    return Recording(Layout.parse(board, VARIANTS[variant]), None, batches)


def judged(recording, each_move=1, budget=UNLIMITED):
    frames = build_replay(recording, 0).frames
    return review_moves(
        recording, {f.number for f in frames if f.progress is not None}, each_move, budget
    )


@pytest.mark.parametrize(
    ("board", "moves", "verdicts"),
    [
        (".*..*", "flag:1,0 reveal:0,0 reveal:0,0 reveal:2,0 chord:2,0", "first forced-guess safe"),
        ("*....*.", "reveal:1,0 reveal:0,0", "first forced-guess"),
        ("*...", "reveal:1,0 reveal:2,0", "first needless-guess"),  # Only the count tells.
        (".*..*", "reveal:0,0 reveal:1,0", "first blunder"),
        (".*..*", "reveal:0,0 reveal:2,0 flag:3,0 chord:2,0", "first forced-guess blunder"),
    ],
)
def test_verdicts(board, moves, verdicts):
    found = judged(recorded(board, [(0, moves)]))
    assert [judgement.verdict for judgement in found.values()] == verdicts.split()


def test_a_guess_comes_with_its_odds_and_what_was_better():
    forced = judged(recorded("*....*.", [(0, "reveal:1,0 reveal:0,0")]))[2]
    assert (forced.odds, forced.best_odds, forced.marks) == (0.5, 0.25, {6: "guess"})
    needless = judged(recorded("*...", [(0, "reveal:1,0 reveal:2,0")]))[2]
    assert needless.marks[3] == needless.proof.marks()[3] == "safe"


def test_past_the_budget_the_verdict_is_unknown():
    recording = recorded("*...", [(0, "reveal:1,0 reveal:2,0")])
    assert judged(recording, each_move=0, budget=step_budget(10**6))[2].verdict == "unknown"


def according_to_sat(rows, moves, variant="classic"):
    board, game, verdicts = Board(rows, variant), play_game("/".join(rows), variant=variant), {}

    def verdict(cell):
        if board.must_be(cell, mine=cell not in board.safe):
            return "safe" if cell in board.safe else "blunder"
        could = board.provably_safe(counting=False) or board.provably_safe()
        return "needless-guess" if could else "forced-guess"

    for number, move in enumerate(moves, 1):
        if targets := game.targets(move.action, game.grid.cell(move.x, move.y)):
            each = (verdict(game.grid.xy(cell)) for cell in targets)
            verdicts[number] = max(each, key=WORST_LAST.index) if board.opened else "first"
        board.opened.update(game.grid.xy(c) for c in game.play(move).changed if game.is_open(c))
    return verdicts


def check(rows, batches, variant="classic"):
    recording = recorded("/".join(rows), batches, variant)
    expected = according_to_sat(rows, [move for _, move in recording.moves()], variant)
    assert {number: found.verdict for number, found in judged(recording).items()} == expected
    return expected.values()


@pytest.mark.slow
def test_real_games_get_the_verdicts_of_a_sat_solver():
    seen = Counter()
    for game in load_reference("games.jsonl"):
        seen.update(check(game["rows"], game["moves"]))
    assert seen["first"] == 44
    assert min(seen[verdict] for verdict in ("safe", "forced-guess", "needless-guess")) > 0


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS)
def test_random_play_gets_the_verdicts_of_a_sat_solver(variant):
    random, seen = Random(9), set()
    for _ in range(25):
        letters = random.sample("." * 23 + ("****---" if "negative" in variant else "*" * 7), 30)
        rows = ["".join(letters[y * 6 : y * 6 + 6]) for y in range(5)]
        safe = [cell for cell, letter in enumerate(letters) if letter == "."]
        game, batches = play_game("/".join(rows), variant=variant), []
        for cell in [*random.sample(safe, 12), letters.index("*")]:
            if game.play(move := Move(Action.REVEAL, cell % 6, cell // 6)):
                batches.append((0, str(move)))
        seen.update(check(rows, batches, variant))
    assert len(seen) == 5
