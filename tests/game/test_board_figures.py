"""A board's openings, islands and ZiNi."""

from statistics import mean

import pytest

from game.layout import Layout
from game.variants import VARIANTS
from game.zini import estimate_zini
from tests.support.requirements import load_reference


@pytest.mark.parametrize(
    ("board", "variant", "figures"),
    [
        ("...*.*.", "classic", (3, 1, 2, 3)),
        (".../.*./...", "classic", (8, 0, 1, 5)),
        (".../.*./...", "knight", (1, 1, 0, 1)),
        ("*../.-./...", "negative", (7, 0, 1, 4)),
    ],
)
def test_bbbv_openings_islands_and_zini(board, variant, figures):
    layout = Layout.parse(board, VARIANTS[variant])
    assert (
        layout.bbbv,
        len(layout.openings),
        len(layout.islands),
        estimate_zini(layout),
    ) == figures


@pytest.mark.slow
def test_the_reference_boards_give_their_openings_and_nearly_the_same_zini():
    ms_toollib, errors = pytest.importorskip("ms_toollib"), []
    for expected in load_reference("boards.jsonl"):
        layout = Layout.parse("/".join(expected["rows"]), VARIANTS["classic"])
        assert len(layout.openings) == expected["openings"]
        numbers = [-1 if layout.sign(c) else layout.number(c) or 0 for c in range(layout.grid.size)]
        width = layout.grid.width
        theirs = ms_toollib.cal_zini(
            [numbers[at : at + width] for at in range(0, len(numbers), width)]
        )
        errors.append(abs(estimate_zini(layout) / theirs - 1))
    assert mean(errors) < 0.02
