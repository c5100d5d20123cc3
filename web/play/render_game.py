"""Renders a game: whole for a page, or after a move only the parts that changed."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from flask import get_template_attribute, render_template
from flask.typing import ResponseReturnValue

from game.levels import CUSTOM, DEFAULT_LEVEL
from game.sources import Ranking
from game.symbols import FLAG_SIGNS
from game.view import State
from models import GameRecord
from web.form_fields import Fields
from web.htmx import page_or_fragment
from web.level_fields import read_preset, settings_to_fields, size_to_fields
from web.play.apply_moves import GameUpdate
from web.play.new_game import build_blank_game, next_game_fields, next_source
from web.play.recent_results import load_recent_results
from web.play.result_panel import build_result
from web.play.screen_reader import announce
from web.queries import games
from web.queries.game_summary import GameSummary
from web.rendering.cells import CellNotes

MAX_SINGLE_CELLS = 8
"""Each htmx swap takes time, so when more cells than this change, their whole rows are sent."""


def render_game(record: GameRecord, next_game: Fields | None = None, **hint: object) -> str:
    """Render a whole game. If `record` is unsaved, the page creates the game at its first move.

    `next_game` overrides the fields that the page posts to start a game.
    """
    context = _page_context(record, next_game) | hint
    return page_or_fragment("play/page.html", "play/_game.html", **context)


def render_custom_errors(typed: Fields, faults: Mapping[str, object]) -> ResponseReturnValue:
    context = _page_context(build_blank_game(games.get_last_settings()))
    context["chosen"] = replace(read_preset({**dict(typed.items()), "level": ""}), level=CUSTOM)
    context["sizes"] = {name: typed.get(name, size) for name, size in context["sizes"].items()}
    context["faults"] = faults
    html = page_or_fragment("play/page.html", "play/_custom_fields.html", **context)
    return html, 400, {"HX-Retarget": "#custom", "HX-Reselect": "#custom", "HX-Reswap": "outerHTML"}


def _page_context(record: GameRecord, next_game: Fields | None = None) -> dict[str, Any]:
    chosen = record.settings
    rules = record.source.rules
    if not (rules.is_players_choice or chosen.is_preset):
        chosen = DEFAULT_LEVEL.settings(chosen.variant)  # The form may not allow this board's size.
    return {
        "game": GameSummary.from_record(record),
        "view": record.load().view(),
        "ms": _clock_ms(record),
        "is_race": rules.has_deadline,
        "is_day_over": rules.ranking is Ranking.OF_DAY and not record.is_secret(record.loaded_at),
        "result": build_result(record),
        "chosen": chosen,
        "sizes": size_to_fields(chosen),
        "faults": {},
        "notes": None,
        "odds_legend": [],
        "sentence": "",
        "next_game": urlencode(list((next_game or next_game_fields(record)).items())),
        "recent_results": load_recent_results(chosen),
        "record_fields": settings_to_fields(chosen),
        "next_source": next_source(record),
        "next_start": record.start if next_source(record).rules.restarts_on_same_board else None,
        "next_unranked": next_source(record).unranked_reason(is_preset=record.settings.is_preset),
    }


def _clock_ms(record: GameRecord) -> int:
    """Return what the game's timer shows. In a race, it stops at the round's deadline."""
    deadline = record.secret_until if record.is_past_deadline else None
    return record.elapsed_ms(deadline or record.loaded_at)


def render_update(update: GameUpdate, notes: CellNotes | None = None) -> str:
    """Render the changed cells, the counters and any result, as htmx out-of-band swaps."""
    view, grid = update.view, update.view.grid
    cells = set(notes or ()).union(*((each.cell, *each.changed) for each in update.outcomes))
    rows: set[int] = set()
    if update.is_stale or view.state is State.LOST:
        cells, rows = set(), set(range(grid.height))
    elif view.state is State.WON:
        cells.update(cell for cell, symbol in enumerate(view.symbols) if symbol in FLAG_SIGNS)
    if len(cells) > MAX_SINGLE_CELLS:
        cells, rows = set(), {cell // grid.width for cell in cells}
    return render_template(
        "play/_move_response.html",
        counters=get_template_attribute("play/_counters.html", "counters"),
        game=GameSummary.from_record(update.record),
        view=view,
        ms=_clock_ms(update.record),
        cells=sorted(cells),
        rows=sorted(rows),
        notes=notes,
        result=build_result(update.record),
        announcement=announce(update.outcomes, view) or update.announcement,
    )
