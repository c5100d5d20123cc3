"""The periods that a leaderboard can cover: all time, a month, a week or a day, in UTC."""

from game.messages import translatable
from web.clock import DAY_MS, to_datetime

PERIODS = {
    "all": translatable("All time"),
    "month": translatable("This month"),
    "week": translatable("This week"),
    "day": translatable("Today"),
}
ALL_TIME = "all"


def period_keys(ms: int) -> dict[str, str]:
    """Return the key of each period that contains this time, such as {"month": "2031-05"}."""
    day = to_datetime(ms).date()
    year, week, _ = day.isocalendar()
    return {"all": ALL_TIME, "month": f"{day:%Y-%m}", "week": f"{year}-W{week:02}", "day": f"{day}"}


def period_starts(ms: int) -> dict[str, int]:
    """Return the start of each period that contains this time, by the period's key."""
    day, keys, midnight = to_datetime(ms).date(), period_keys(ms), ms - ms % DAY_MS
    return {
        ALL_TIME: 0,
        keys["month"]: midnight - (day.day - 1) * DAY_MS,
        keys["week"]: midnight - day.weekday() * DAY_MS,
        keys["day"]: midnight,
    }
