"""Loads the admin page's lists of scores, names and actions, as the query string selects them."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from flask import request
from sqlalchemy import Select

from game.errors import BadInput
from game.messages import msg
from game.rankings import LEVEL_BY_RANKING
from models import AdminAction, db
from web.admin import search
from web.admin.action_log import find_action, find_score
from web.form_fields import read_choice, read_optional_int
from web.scores.save_scores import daily_ranking

IDS = range(1, 10**9)
OVERVIEW_ROWS, ROWS_PER_PAGE = 10, 25
_FIELDS = ("list", "name", "table", "day", "player_of", "score", "page")
_LISTS: dict[str, Select[Any]] = {
    "scores": search.NOTABLE_SCORES,
    "names": search.NEWLY_NAMED,
    "actions": search.LATEST_ACTIONS,
}
TABLES = [*LEVEL_BY_RANKING, daily_ranking("")]


@dataclass
class ModerationLists:
    query: dict[str, str]  # It is empty on the overview, which shows the top of every list.
    page: int
    size: int
    done: AdminAction | None  # The operator has just done this, and the page offers to undo it.
    is_search: bool
    rows: dict[str, list[Any]]
    """The key is the list's name. A row beyond `size` means there is a next page."""
    tables = TABLES


def read_query() -> dict[str, str]:
    return {name: text for name in _FIELDS if (text := request.args.get(name, "").strip())}


def load_lists(done: int | None = None) -> ModerationLists:
    given = read_query()
    done = done or read_optional_int(request.args, "done", IDS)
    page = read_optional_int(given, "page", range(1, 10**6)) or 1
    size = ROWS_PER_PAGE if given else OVERVIEW_ROWS
    limit, skip = size + 1, (page - 1) * size

    def page_of(found: Select[Any]) -> list[Any]:
        return list(db.session.scalars(found.limit(limit).offset(skip)))

    is_search = bool(given.keys() - {"list", "page"})
    if is_search:
        names = search.find_names(given["name"]) if "name" in given else None
        rows = {"scores": page_of(_search(given, names))}
        if names is not None:
            rows["spellings"] = names[skip : skip + limit]
    else:
        options = {"": list(_LISTS)} | {name: [name] for name in _LISTS}
        rows = {name: page_of(_LISTS[name]) for name in read_choice(given, "list", options, "")}
    return ModerationLists(given, page, size, find_action(done) if done else None, is_search, rows)


def _search(given: dict[str, str], names: list[str] | None) -> Select[Any]:
    found = search.select_fastest_scores(_read_table(given), names)
    if score_id := read_optional_int(given, "score", IDS):
        found = found.filter_by(id=find_score(score_id).id)
    if score_id := read_optional_int(given, "player_of", IDS):
        found = found.filter_by(player_id=find_score(score_id).player_id)
    return found


def _read_table(given: dict[str, str]) -> str:
    if "day" not in given:
        return read_choice(given, "table", {name: name for name in ("", *TABLES)}, "")
    try:
        return daily_ranking(str(date.fromisoformat(given["day"])))
    except ValueError:
        raise BadInput(msg("Write the day as year, month and day, as in 2031-05-14.")) from None
