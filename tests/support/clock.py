from datetime import UTC, datetime


class Clock:
    """Stands in for the `time` module. It moves only when a test sets or advances it."""

    def __init__(self):
        self.set("2031-05-14 12:00")  # This is a Wednesday.

    def set(self, moment):
        self.seconds = datetime.fromisoformat(moment).replace(tzinfo=UTC).timestamp()

    def advance(self, seconds):
        self.seconds += seconds

    def time(self):
        return self.seconds
