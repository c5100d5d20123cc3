"""Places the mines of a new game at random."""

from random import Random

from game.grid import Cell, Grid
from game.layout import Layout
from game.levels import Settings
from game.variants import Mines

MIN_PRESET_BBBV = 5
MAX_DEALS = 1000
"""A board may have no acceptable layout at all, so after this many the last one is used."""


def deal(settings: Settings, first: Cell, random: Random) -> Layout:
    """Return a layout on which `first` is a blank. Every acceptable one is equally likely."""
    grid = settings.grid
    for _ in range(MAX_DEALS):
        layout = Layout.from_mines(grid, scatter(grid, settings.mines, first, random))
        if is_acceptable(layout, settings):
            break
    return layout


def scatter(grid: Grid, mines: Mines, first: Cell, random: Random) -> dict[Cell, int]:
    """Return the sign of each mine by its cell. No mine lies on `first` or its neighbours."""
    protected = {first, *grid.neighbours[first]}
    free = [cell for cell in range(grid.size) if cell not in protected]
    signs = [1] * mines.positive + [-1] * mines.negative
    return dict(zip(random.sample(free, mines.total), signs, strict=True))


def is_acceptable(layout: Layout, settings: Settings) -> bool:
    """Refuse a level's layout that takes very few clicks, so that luck alone sets no record."""
    return not settings.is_preset or layout.bbbv >= MIN_PRESET_BBBV
