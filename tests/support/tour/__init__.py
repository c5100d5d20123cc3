"""Visits every page in every state, and meets every kind of refusal.

tests/app/test_no_english.py calls each function in `STOPS`, and checks the answers' words.
"""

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
