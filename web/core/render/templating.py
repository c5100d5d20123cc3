"""What templates can use, and how they write figures."""

from collections.abc import Callable
from datetime import date
from typing import Any

from flask import Flask
from jinja2 import StrictUndefined, pass_context

from game.levels import CUSTOM_SIDES, LEVELS, TITLES
from game.variants import VARIANTS
from web.core.clock import moment
from web.core.http.htmx import is_htmx
from web.core.render.addresses import full_url
from web.core.render.cells import (
    draw_bare_cells,
    draw_cells,
    draw_looks,
    draw_picture_cells,
    forget_stencils,
)
from web.core.render.diagrams import diagram, example
from web.core.render.languages import _, available, current
from web.core.render.phrases import phrases
from web.core.render.walks import lettered, marks_json


def init_app(app: Flask) -> None:
    jinja = app.jinja_env
    jinja.trim_blocks = True  # With lstrip_blocks too, optional attributes would run together.
    jinja.undefined = StrictUndefined
    jinja.globals.update(LEVELS=LEVELS, CUSTOM_SIDES=CUSTOM_SIDES, VARIANTS=VARIANTS)
    jinja.globals.update(draw_cells=draw_cells, draw_picture_cells=draw_picture_cells)
    jinja.globals.update(draw_looks=draw_looks, example=example, diagram=diagram)
    jinja.globals.update(draw_bare_cells=draw_bare_cells, is_htmx=is_htmx)
    jinja.globals.update(lettered=lettered, marks_json=marks_json, full_url=full_url)
    jinja.filters.update(moment=moment, say=_for_each_reader(_say))
    for write in (duration, decimal, percent, risk, day, level_title):
        jinja.filters[write.__name__] = _for_each_reader(write)
    _translate(jinja)
    if app.debug:
        app.before_request(forget_stencils)


def _for_each_reader(write: Callable[..., str]) -> Callable[..., str]:
    """Jinja applies a plain filter to a constant only once, in the first reader's language."""
    return pass_context(lambda _context, *values, **options: write(*values, **options))


def _translate(jinja: Any) -> None:
    jinja.add_extension("jinja2.ext.i18n")
    jinja.policies["ext.i18n.trimmed"] = True
    jinja.globals.update(language=current, languages=available, phrases=phrases)
    jinja.install_gettext_callables(
        gettext=lambda text: current().gettext(text),
        ngettext=lambda one, many, count: current().ngettext(one, many, count),
        pgettext=lambda context, text: current().pgettext(context, text),
        newstyle=True,
    )


def _say(value: object) -> str:
    """A message, or a text that `translatable` has marked."""
    return current().gettext(value) if isinstance(value, str) else current().say(value)


def level_title(name: str) -> str:
    return current().gettext(TITLES[name])


def duration(ms: int) -> str:
    return _("%(seconds)s s", seconds=current().decimal(ms / 1000, 3))


def decimal(value: float | None) -> str:
    return "\N{EN DASH}" if value is None else current().decimal(value, 2)


def percent(share: float | None) -> str:
    return "\N{EN DASH}" if share is None else current().percent(share)


def risk(chance: float) -> str:
    """Only a certainty is 0% or 100%."""
    return percent(min(max(chance, 0.01), 0.99) if 0 < chance < 1 else chance)


def day(when: date | int | str, in_words: bool = False) -> str:
    """A date, a moment in milliseconds or an ISO date, as the reader writes it."""
    if isinstance(when, int):
        when = moment(when).date()
    elif isinstance(when, str):
        when = date.fromisoformat(when)
    return current().date(when, in_words=in_words)
