"""The spans of time that a table can cover, all in UTC."""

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
    """For each kind of period, the name of the one that holds this moment."""
    day = to_datetime(ms).date()
    year, week, _ = day.isocalendar()
    return {"all": ALL_TIME, "month": f"{day:%Y-%m}", "week": f"{year}-W{week:02}", "day": f"{day}"}


def period_starts(ms: int) -> dict[str, int]:
    """Return when each period that holds this moment began, by the period's name."""
    day, keys, midnight = to_datetime(ms).date(), period_keys(ms), ms - ms % DAY_MS
    return {
        ALL_TIME: 0,
        keys["month"]: midnight - (day.day - 1) * DAY_MS,
        keys["week"]: midnight - day.weekday() * DAY_MS,
        keys["day"]: midnight,
    }
