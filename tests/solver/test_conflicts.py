"""Positions that someone has drawn, against a check that tries every layout."""

from itertools import combinations
from random import Random

import pytest

from game.solver.budget import UNLIMITED
from game.solver.conflicts import Conflict
from game.solver.position_report import analyse_position
from game.variants import VARIANTS
from tests.support.positions import draw_position, step_budget


def fits(view, signs, numbers):
    for cell in numbers:
        near = [signs[other] for other in view.grid.neighbours[cell] if other in signs]
        if (sum(near) if near else None) != view[cell].number:
            return False
    return True


def list_layouts(covered, has_signs):
    for count in range(len(covered) + 1):
        for mines in combinations(covered, count):
            for negatives in range(count + 1 if has_signs else 1):
                for negative in combinations(mines, negatives):
                    yield dict.fromkeys(mines, 1) | dict.fromkeys(negative, -1)


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS)
def test_a_conflict_is_found_just_when_no_layout_fits_and_has_no_needless_number(variant):
    random, seen = Random(variant), set()
    numbers = [".", "1", "1", "1", "2", *(["0", "-1"] if "negative" in variant else [])]
    for _ in range(150):
        cells = random.sample(["H"] * 6 + random.choices(numbers, k=3), 9)
        rows = "/".join("".join(cells[at : at + 3]) for at in (0, 3, 6))
        view = draw_position(rows, random.randint(0, 5), variant)
        covered = [cell for cell in range(9) if cells[cell] == "H"]
        shown, layouts = (
            set(range(9)) - set(covered),
            list(list_layouts(covered, view.mines.negative)),
        )
        local = [signs for signs in layouts if fits(view, signs, shown)]
        wanted = [1] * view.mines.positive + [-1] * view.mines.negative
        whole = [signs for signs in local if sorted(signs.values(), reverse=True) == wanted]

        found = analyse_position(view, covered[0], UNLIMITED)
        assert isinstance(found, Conflict) == (not whole), rows
        if whole:
            odds = {cell: sum(cell in signs for signs in whole) / len(whole) for cell in covered}
            assert found.odds.chances == pytest.approx(odds)
        elif local:
            counts = [len(signs) for signs in local]
            assert found == Conflict((), range(min(counts), max(counts) + 1)), rows
        else:
            assert not any(fits(view, signs, found.numbers) for signs in layouts), rows
            for fewer in combinations(found.numbers, len(found.numbers) - 1):
                assert any(fits(view, signs, fewer) for signs in layouts), rows
        seen.add((bool(whole), bool(local)))
        analyse_position(view, covered[0], step_budget(random.randrange(40)))
    assert len(seen) == 3
