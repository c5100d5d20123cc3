"""What templates can use, and how they write figures."""

from flask import Flask
from jinja2 import StrictUndefined

from game.levels import CUSTOM_SIDES, LEVELS
from game.solver.wording import percent as risk
from game.variants import VARIANTS
from web.core.clock import moment
from web.core.http.htmx import is_htmx
from web.core.render.cells import (
    draw_bare_cells,
    draw_cells,
    draw_looks,
    draw_picture_cells,
    forget_stencils,
)
from web.core.render.diagrams import diagram, example


def init_app(app: Flask) -> None:
    jinja = app.jinja_env
    jinja.trim_blocks = True  # With lstrip_blocks too, optional attributes would run together.
    jinja.undefined = StrictUndefined
    jinja.globals.update(LEVELS=LEVELS, CUSTOM_SIDES=CUSTOM_SIDES, VARIANTS=VARIANTS)
    jinja.globals.update(draw_cells=draw_cells, draw_picture_cells=draw_picture_cells)
    jinja.globals.update(draw_looks=draw_looks, example=example, diagram=diagram)
    jinja.globals.update(draw_bare_cells=draw_bare_cells, is_htmx=is_htmx)
    jinja.filters.update(duration=duration, decimal=decimal, percent=percent, moment=moment)
    jinja.filters.update(risk=risk)
    if app.debug:
        app.before_request(forget_stencils)


def duration(ms: int) -> str:
    return f"{ms // 1000}.{ms % 1000:03} s"


def decimal(value: float | None) -> str:
    return "\N{EN DASH}" if value is None else f"{value:.2f}"


def percent(share: float | None) -> str:
    return "\N{EN DASH}" if share is None else f"{share:.0%}"
