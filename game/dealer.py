"""Laying mines at random."""

from random import Random

from game.grid import Cell, Grid
from game.layout import Layout
from game.levels import Settings
from game.variants import Mines

MIN_PRESET_BBBV = 5


def deal(settings: Settings, first: Cell, random: Random) -> Layout:
    """A layout on which `first` is a blank, each acceptable one being equally likely."""
    grid = settings.grid
    while True:
        layout = Layout.from_mines(grid, scatter(grid, settings.mines, first, random))
        if is_acceptable(layout, settings):
            return layout


def scatter(grid: Grid, mines: Mines, first: Cell, random: Random) -> dict[Cell, int]:
    """Mines with their signs, on neither `first` nor its neighbours."""
    protected = {first, *grid.neighbours[first]}
    free = [cell for cell in range(grid.size) if cell not in protected]
    signs = [1] * mines.positive + [-1] * mines.negative
    return dict(zip(random.sample(free, mines.total), signs, strict=True))


def is_acceptable(layout: Layout, settings: Settings) -> bool:
    """No record should be one lucky click."""
    return not settings.is_preset or layout.bbbv >= MIN_PRESET_BBBV
