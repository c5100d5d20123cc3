"""The server's clock. Times are milliseconds since 1970, and days are in UTC."""

import time
from datetime import UTC, date, datetime

DAY_MS = 86_400_000


def now() -> int:
    return round(time.time() * 1000)


def to_datetime(ms: int) -> datetime:
    return datetime.fromtimestamp(ms / 1000, UTC)


def today() -> date:
    return to_datetime(now()).date()


def end_of_day(day: date) -> int:
    return ((day - date(1970, 1, 1)).days + 1) * DAY_MS
