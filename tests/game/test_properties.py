from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from game.dealer import deal
from game.levels import Settings
from game.moves import Action, Move
from game.variants import VARIANTS
from tests.support.boards import play_game
from tests.support.naive_game import NaiveBoard

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("variant", VARIANTS)]


def draw_board(data, variant):
    width, height = data.draw(st.integers(1, 7)), data.draw(st.integers(1, 7))
    letters = "." * data.draw(st.integers(2, 12)) + ("*-" if "negative" in variant else "*")
    random = Random(data.draw(st.integers()))
    cells = [random.choice(letters) for _ in range(width * height)]
    cells[random.randrange(len(cells))] = "."
    rows = ["".join(cells[y * width : (y + 1) * width]) for y in range(height)]
    return play_game("/".join(rows), variant=variant), NaiveBoard(rows, variant)


def some(cells):
    return st.sampled_from(sorted(cells))


def any_moves(naive):
    moves = st.builds(lambda action, xy: Move(action, *xy), some(Action), some(naive.value))
    return st.lists(moves, max_size=25)


def open_cells(game):
    return {game.grid.xy(cell) for cell in range(game.grid.size) if game.is_open(cell)}


@given(data=st.data())
def test_numbers_and_bbbv(variant, data):
    game, naive = draw_board(data, variant)
    game.play_all([Move(Action.REVEAL, *cell) for cell in naive.safe])
    view = game.view()
    assert view.state == "won"
    assert all(view[game.grid.cell(*cell)].number == naive.number(cell) for cell in naive.safe)
    assert game.layout.bbbv == game.layout.bbbv_cleared(game.is_open) == naive.bbbv()


@given(data=st.data())
def test_cascades(variant, data):
    game, naive = draw_board(data, variant)
    start = data.draw(some(naive.safe))
    flags = data.draw(st.sets(some(naive.value), max_size=game.mines.positive)) - {start}
    game.play_all([*(Move(Action.FLAG, *cell) for cell in flags), Move(Action.REVEAL, *start)])
    assert open_cells(game) == naive.cascade(start, flags)


@given(data=st.data())
def test_the_first_reveal_is_always_a_blank(variant, data):
    width, height = data.draw(st.integers(5, 9)), data.draw(st.integers(5, 9))
    mines = data.draw(st.integers(1, width * height - 9))
    rules = VARIANTS[variant]
    custom = Settings("custom", rules, width, height, rules.split_mines(mines))
    first = data.draw(st.integers(0, width * height - 1))
    layout = deal(custom, first, Random(data.draw(st.integers())))
    naive = NaiveBoard(str(layout).split("/"), variant)
    assert naive.is_blank((first % width, first // width))
    assert len(naive.value) - len(naive.safe) == mines
    assert sum(naive.value.values()) == (mines % 2 if "negative" in variant else mines)


@given(data=st.data())
def test_a_chord_with_correct_flags_never_loses(variant, data):
    game, naive = draw_board(data, variant)
    for cell, value in naive.value.items():
        if value and data.draw(st.booleans()):
            game.play(Move(Action.FLAG if value > 0 else Action.NEGATIVE_FLAG, *cell))
    game.play_all([Move(Action.REVEAL, *cell) for cell in data.draw(st.sets(some(naive.safe)))])
    game.play_all([Move(Action.CHORD, *cell) for cell in naive.value] * 2)
    assert open_cells(game) <= naive.safe
    assert game.state != "lost"


@given(data=st.data())
def test_playing_a_move_twice_is_playing_it_once(variant, data):
    game, naive = draw_board(data, variant)
    for move in data.draw(any_moves(naive)):
        game.play(move)
        once = game.view().symbols
        game.play(move)
        assert game.view().symbols == once
        assert min(game.flags_left) >= 0


@given(data=st.data())
def test_a_game_is_won_exactly_when_its_safe_cells_are_open_and_no_mine_was_hit(variant, data):
    game, naive = draw_board(data, variant)
    game.play_all(data.draw(any_moves(naive)))
    looks = [game.view()[cell] for cell in range(game.grid.size)]
    was_hit = any(look.exploded for look in looks)
    assert (game.state == "lost") == was_hit
    assert (game.state == "won") == (open_cells(game) == naive.safe and not was_hit)
    assert was_hit or not any("mine" in look.state for look in looks)
