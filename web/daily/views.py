from contextlib import suppress
from datetime import date, timedelta

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from game.errors import BadInput, quote
from game.messages import msg
from web import clock
from web.daily import boards
from web.htmx import fragment_or_redirect, page_or_fragment, see_other
from web.identity import player_id
from web.queries.daily_attempts import count_streak, find_attempt
from web.queries.game_summary import GameSummary
from web.queries.players import current_name
from web.rate_limits import limit_new_games
from web.scores.leaderboard import Leaderboard
from web.scores.periods import ALL_TIME
from web.scores.save_scores import daily_ranking

blueprint = Blueprint("daily", __name__)


@blueprint.get("/daily")
def show() -> str:
    today = clock.today()
    day = _read_day(request.args.get("day", "").strip(), today)
    attempt = find_attempt(today, player_id())
    earlier = find_attempt(day, player_id()) if day < today else None
    table = Leaderboard(daily_ranking(day.isoformat()), ALL_TIME)
    return page_or_fragment(
        "daily/page.html",
        "daily/_overview.html",
        view=boards.build_daily_game(today).view(),
        attempt=attempt and GameSummary.from_record(attempt),
        streak=count_streak(today, player_id()),
        earlier=earlier and GameSummary.from_record(earlier),
        earlier_streak=earlier and count_streak(day, player_id()),
        ms_left=max(0, clock.end_of_day(today) - clock.now()),
        today=today,
        day=day,
        day_before=day - timedelta(1),
        day_after=day + timedelta(1),
        rows=table.rows(player_id(), current_name()),
        programs=table.programs(player_id()),
    )


@blueprint.get("/daily/countdown")
def countdown() -> ResponseReturnValue:
    """Return the time until the next board, or reload the page if its `today` is over."""
    today = clock.today()
    ms = max(0, clock.end_of_day(today) - clock.now())
    part = fragment_or_redirect(url_for(".show"), "daily/_countdown.html", today=today, ms_left=ms)
    return part if request.args.get("today") == str(today) else (part, {"HX-Refresh": "true"})


@blueprint.post("/daily")
@limit_new_games
def start() -> ResponseReturnValue:
    record = boards.get_or_create_attempt(clock.today())
    return see_other(url_for("play.show", game_id=record.id))


def _read_day(text: str, today: date) -> date:
    """Return the day whose high scores are asked for. It defaults to today, and can't be later."""
    with suppress(ValueError):
        if date.min < (day := date.fromisoformat(text or today.isoformat())) <= today:
            return day
    raise BadInput(
        msg(
            "%(text)s is not a day up to today. Write one as in %(example)s.",
            text=quote(text),
            example=today,
        )
    )
