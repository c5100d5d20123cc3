"""Drawing a game's counters quickly.

As for cells, the macro is called once for each look and language, with gaps left for the numbers.
That saves a twentieth of a move.
"""

from functools import lru_cache
from typing import Protocol

from flask import get_template_attribute
from markupsafe import Markup

from game.figures import Figures
from game.levels import Settings
from game.messages import Language
from game.sources import Unranked
from game.view import State, View
from web.core.render.languages import current

_GAPS = ("moves", "clock_ms", "seconds", "flags", "negative_flags", "ms", "bbbv")


class _Game(Protocol):
    @property
    def settings(self) -> Settings: ...
    @property
    def unranked(self) -> Unranked | None: ...
    @property
    def figures(self) -> Figures | None: ...
    @property
    def is_in_running_round(self) -> bool: ...


def draw_status(game: _Game, view: View, ms: int, *, oob: bool = False) -> Markup:
    figures = game.figures if view.state.is_over and not game.is_in_running_round else None
    has_negative_mines = game.settings.variant.has_negative_mines
    stencil = _stencil(current(), view.state, game.unranked, has_negative_mines, bool(figures), oob)
    return Markup(
        stencil.format(
            moves=view.moves,
            clock_ms=ms,
            seconds=ms // 1000,
            flags=view.flags_left.positive,
            negative_flags=view.flags_left.negative,
            ms=figures and figures.ms,
            bbbv=figures and figures.bbbv,
        )
    )


def forget_status() -> None:
    """So that an edit to the macro shows while debugging."""
    _stencil.cache_clear()


@lru_cache(maxsize=512)
def _stencil(_language: Language, state: State, unranked: Unranked | None, *switches: bool) -> str:
    macro = get_template_attribute("play/_status.html", "status")
    drawn = str(macro(state, unranked, *switches, {name: f"\1{name}\2" for name in _GAPS}))
    return drawn.translate({ord("{"): "{{", ord("}"): "}}", 1: "{", 2: "}"})
