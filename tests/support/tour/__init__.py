"""A visit to every page, in every state, and to every kind of refusal."""

from tests.support.tour import admin, devices, errors, imports, lessons, play, races, scores, stats

STOPS = (
    *play.STOPS,
    *scores.STOPS,
    *stats.STOPS,
    *imports.STOPS,
    *lessons.STOPS,
    *races.STOPS,
    *devices.STOPS,
    *admin.STOPS,
    *errors.STOPS,
)
