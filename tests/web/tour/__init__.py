"""A visit to every page, in every state, and to every kind of refusal."""

from tests.web.tour import (
    admin,
    devices,
    importing,
    learning,
    playing,
    progress,
    racing,
    refusals,
    results,
)

STOPS = (
    *playing.STOPS,
    *results.STOPS,
    *progress.STOPS,
    *importing.STOPS,
    *learning.STOPS,
    *racing.STOPS,
    *devices.STOPS,
    *admin.STOPS,
    *refusals.STOPS,
)
