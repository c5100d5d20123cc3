from collections import Counter
from random import Random

import pytest

from game.dealer import deal
from game.levels import LEVELS
from game.variants import VARIANTS


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
@pytest.mark.parametrize("level", LEVELS.values(), ids=LEVELS)
def test_a_deal_has_its_mines_and_a_blank_first_cell(level, variant):
    settings, random = level.settings(variant), Random(1)
    for first in (0, settings.grid.size // 2, settings.grid.size - 1):
        layout = deal(settings, first, random)
        assert layout.mines == settings.mines
        assert (layout.sign(first), layout.number(first)) == (0, None)


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_no_preset_board_is_one_lucky_click(variant):
    random = Random(2)
    assert (
        min(deal(LEVELS["beginner"].settings(variant), 40, random).bbbv for _ in range(1500)) >= 5
    )


@pytest.mark.slow
def test_every_unprotected_cell_is_about_as_likely_to_hold_a_mine():
    random = Random(3)
    layouts = [deal(LEVELS["beginner"].settings(), 40, random) for _ in range(3600)]
    counts = Counter(cell for layout in layouts for cell in range(81) if layout.sign(cell))
    assert len(counts) == 72
    assert all(420 < count < 580 for count in counts.values())  # 500, and four deviations.
