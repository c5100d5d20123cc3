from collections.abc import Callable
from datetime import date
from typing import Any

from flask import Flask
from jinja2 import StrictUndefined, pass_context

from game.levels import CUSTOM_SIDES, LEVELS, TITLES
from game.rankings import LEVEL_BY_RANKING
from game.solver.guess_sentences import round_risk
from game.variants import VARIANTS
from web.clock import to_datetime
from web.full_url import full_url
from web.htmx import is_htmx
from web.i18n import _, get_language, get_languages, translate
from web.rendering import cells
from web.rendering.cells import draw_bare_cells, draw_cells, draw_picture_cells, draw_sample_cells
from web.rendering.diagrams import example_view, variant_diagram
from web.rendering.js_messages import js_messages_json
from web.rendering.proof_steps import link_labels, link_letters, marks_json

# lstrip_blocks is left off, because it would remove the spaces between optional attributes.
OPTIONS = {"trim_blocks": True, "undefined": StrictUndefined, "extensions": ["jinja2.ext.i18n"]}


def init_app(app: Flask) -> None:
    jinja: Any = app.jinja_env  # Its type lacks the methods that the i18n extension adds.
    jinja.globals.update(LEVELS=LEVELS, CUSTOM_SIDES=CUSTOM_SIDES, VARIANTS=VARIANTS)
    jinja.globals.update(
        LEVEL_BY_RANKING=LEVEL_BY_RANKING, language=get_language, languages=get_languages
    )
    jinja.globals.update(is_htmx=is_htmx, full_url=full_url, js_messages_json=js_messages_json)
    for function in draw_cells, draw_bare_cells, draw_picture_cells, draw_sample_cells:
        app.add_template_global(function)
    for helper in example_view, variant_diagram, link_labels, link_letters, marks_json:
        app.add_template_global(helper)
    jinja.filters.update(to_datetime=to_datetime, translate=_per_request(_translate))
    for write in duration, decimal, percent, risk, day, level_title:
        app.add_template_filter(_per_request(write), write.__name__)
    jinja.policies["ext.i18n.trimmed"] = True
    jinja.install_gettext_callables(
        gettext=lambda text: get_language().gettext(text),
        ngettext=lambda one, many, count: get_language().ngettext(one, many, count),
        pgettext=lambda context, text: get_language().pgettext(context, text),
        newstyle=True,
    )
    if app.debug:
        app.before_request(cells.clear_cache)


def _per_request(write: Callable[..., str]) -> Callable[..., str]:
    """Make a filter run on every render. Jinja would cache a constant's result in one language."""
    return pass_context(lambda _context, *values, **options: write(*values, **options))


def _translate(value: object) -> str:
    return get_language().gettext(value) if isinstance(value, str) else translate(value)


def level_title(name: str) -> str:
    """Return a level's title, or the name itself if no level has it any more."""
    return get_language().gettext(TITLES[name]) if name in TITLES else name


def duration(ms: int) -> str:
    return _("%(seconds)s s", seconds=get_language().decimal(ms / 1000, 3))


def decimal(value: float | None) -> str:
    return "\N{EN DASH}" if value is None else get_language().decimal(value, 2)


def percent(share: float | None) -> str:
    return "\N{EN DASH}" if share is None else get_language().percent(share)


def risk(chance: float) -> str:
    return translate(round_risk(chance))


def day(when: date | int | str, in_words: bool = False) -> str:
    """Format a date, a time in milliseconds or an ISO date as a day in the reader's language."""
    if isinstance(when, int):
        when = to_datetime(when).date()
    elif isinstance(when, str):
        when = date.fromisoformat(when)
    return get_language().date(when, in_words=in_words)
