"""The lists on the operator's page, as the address's query chooses them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from flask import request

from game.errors import BadInput
from game.levels import LEVELS
from game.messages import msg
from game.variants import VARIANTS
from web.admin.evidence import Findings, findings_of
from web.core.fields import choice, optional_number
from web.operating import finding
from web.operating.actions import find_action, find_score
from web.operating.history import Entry, entry_of, latest_actions
from web.scores.saving import daily_ranking

IDS = range(1, 10**9)
ROWS_AT_A_GLANCE, ROWS_A_PAGE = 10, 25
_FIELDS = ("list", "name", "table", "day", "player_of", "score", "page")
_LISTS = {"scores": finding.notable_scores, "names": finding.new_names, "actions": latest_actions}
TABLES = [
    *(
        f"{level}/{variant}/{dealing}"
        for level in LEVELS
        for variant in VARIANTS
        for dealing in ("random", "no-guess")
    ),
    daily_ranking(""),
]


@dataclass
class Lists:
    query: dict[str, str]
    """Empty for the overview, which has the start of each list."""
    page: int
    size: int
    done: Entry | None
    """What the operator has just done."""
    rows: dict[str, Sequence[Any]] = field(default_factory=dict)
    """By list. One row more than `size` shows that there is a next page."""
    is_search: bool = False
    findings: Findings | None = None
    tables: Sequence[str] = tuple(TABLES)


def query() -> dict[str, str]:
    return {name: text for name in _FIELDS if (text := request.args.get(name, "").strip())}


def chosen_lists(done: int | None = None) -> Lists:
    given = query()
    done = done or optional_number(request.args, "done", IDS)
    page = optional_number(given, "page", range(1, 10**6)) or 1
    size = ROWS_A_PAGE if given else ROWS_AT_A_GLANCE
    lists = Lists(given, page, size, entry_of(find_action(done)) if done else None)
    limit, skip = size + 1, (page - 1) * size
    if given.keys() - {"list", "page"}:
        lists.is_search = True
        _search(lists, limit, skip)
    else:
        names = {"": list(_LISTS)} | {name: [name] for name in _LISTS}
        lists.rows = {name: _LISTS[name](limit, skip) for name in choice(given, "list", names, "")}
    return lists


def _search(lists: Lists, limit: int, skip: int) -> None:
    given = lists.query
    if score_id := optional_number(given, "score", IDS):
        lists.rows["scores"] = finding.one_score(score_id)
        lists.findings = findings_of(find_score(score_id))
        return
    names = finding.names_like(given["name"]) if "name" in given else None
    player_of = optional_number(given, "player_of", IDS)
    lists.rows["scores"] = finding.search_scores(_table(given), names, player_of, limit, skip)
    if names is not None:
        lists.rows["spellings"] = names[skip : skip + limit]


def _table(given: dict[str, str]) -> str:
    if "day" not in given:
        return choice(given, "table", {name: name for name in ("", *TABLES)}, "")
    try:
        return daily_ranking(str(date.fromisoformat(given["day"])))
    except ValueError:
        raise BadInput(msg("Write the day as year, month and day, as in 2031-05-14.")) from None
