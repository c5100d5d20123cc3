"""The spans of time that a table can cover, all in UTC."""

from web.core.clock import moment

PERIODS = {"all": "All time", "month": "This month", "week": "This week", "day": "Today"}
ALL_TIME = "all"


def period_keys(ms: int) -> dict[str, str]:
    """For each kind of period, the name of the one that holds this moment."""
    day = moment(ms).date()
    year, week, _ = day.isocalendar()
    return {"all": ALL_TIME, "month": f"{day:%Y-%m}", "week": f"{year}-W{week:02}", "day": f"{day}"}
