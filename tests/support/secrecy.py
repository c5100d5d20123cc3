"""Sends a request to every route, for the tests that look for a leak of a secret layout."""

import re
from itertools import product

from tests.support.player import HTMX, get_game_id

GAME_FIELDS = "board_of", "again", "game"


LEFT_OUT = "/player/delete", "/races/<code>/finish", "/races/<code>/play"
"""These routes are not tried, because they would change who has which game."""


OWN_PAGES = {"play.show", "play.move", "play.resume", "play.show_board"}
"""Only these endpoints may answer about a game with a secret layout, and only to its player."""


def build_requests(app, race, game):
    """Yield requests for all routes that take a game or a race, in the address or in a field."""
    known = {"game_id": get_game_id(game), "code": race.code}
    for rule in app.url_map.iter_rules():
        if rule.rule in LEFT_OUT or rule.rule.startswith("/admin") or rule.arguments - set(known):
            continue
        url = rule.build({name: known[name] for name in rule.arguments})[1]
        # Where a game is started, one field would hide the next.
        is_start = rule.endpoint in ("play.new_board", "play.create")
        together = [(name,) for name in GAME_FIELDS] if is_start else [GAME_FIELDS]
        for method, names in product(sorted(rule.methods & {"GET", "POST"}), together):
            yield rule, method, url, dict.fromkeys(names, get_game_id(game)) | {"move": "1"}


def send_requests(player, asked):
    """Send the requests, with and without htmx, and yield each rule with its response."""
    for rule, method, url, fields in asked:
        where = "data" if method == "POST" else "query_string"
        for headers in ({}, HTMX) if rule.arguments else ({},):
            yield rule, player.client.open(url, method=method, headers=headers, **{where: fields})


def count_cells(response, *states):
    cells = re.findall(r'<[^>]* id="c-[^>]*>', response.text)
    return sum(f'data-state="{state}"' in cell for cell in cells for state in states)
