"""The spans of time that a table can cover, all in UTC."""

from calendar import monthrange

from game.messages import translatable
from web.core.clock import DAY_MS, end_of, moment

PERIODS = {
    "all": translatable("All time"),
    "month": translatable("This month"),
    "week": translatable("This week"),
    "day": translatable("Today"),
}
ALL_TIME = "all"


def period_keys(ms: int) -> dict[str, str]:
    """For each kind of period, the name of the one that holds this moment."""
    day = moment(ms).date()
    year, week, _ = day.isocalendar()
    return {"all": ALL_TIME, "month": f"{day:%Y-%m}", "week": f"{year}-W{week:02}", "day": f"{day}"}


def period_spans(ms: int) -> dict[str, range]:
    """The moments of each period that holds this one, by the period's name."""
    day, keys = moment(ms).date(), period_keys(ms)
    midnight = end_of(day) - DAY_MS

    def days(before: int, length: int) -> range:
        return range(midnight - before * DAY_MS, midnight + (length - before) * DAY_MS)

    return {
        ALL_TIME: range(2**62),
        keys["month"]: days(day.day - 1, monthrange(day.year, day.month)[1]),
        keys["week"]: days(day.weekday(), 7),
        keys["day"]: days(0, 1),
    }
