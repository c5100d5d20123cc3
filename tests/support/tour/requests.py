"""Sends the tour's requests."""

from game.levels import LEVELS
from game.moves import Action
from game.variants import VARIANTS
from tests.support.player import HTMX
from tests.support.pseudo_language import CODE
from web.scores.periods import PERIODS

NAME = "Ζωή"
MACHINE_WORDS = {
    *(*LEVELS, "custom", *VARIANTS, *PERIODS, *Action),
    *("en", CODE, "no_guess", "on", "off", "true", "false", "GET", "HEAD", "OPTIONS", "POST"),
    *("days", "minutes", "after", "since", "move"),
}
"""These are names and values of fields, which a refusal may quote in any language."""


def visit(player, url, status=200, method="GET", headers=None, **fields):
    """Request the address twice: as a whole page, and as htmx does."""
    for kind in ({}, HTMX):
        answer = player.client.open(url, method=method, data=fields, headers=kind | (headers or {}))
        assert answer.status_code in (status, 303), (url, answer.status)


def submit(player, url, status=200, **fields):
    visit(player, url, status, "POST", **fields)


def visit_replay(player, game):
    for address in (game, f"{game}/replay", f"{game}/replay?move=0", f"{game}/timeline"):
        visit(player, address)
    submit(player, f"{game}/review")
    visit(player, f"{game}/replay")
