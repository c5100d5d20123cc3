"""Codes and addresses are read as people type and paste them."""

import pytest

from tests.support.devices import are_one_player, get_link_code
from tests.support.races import HostedRace
from web.queries.typed_codes import read_code

LINK = "https://example.org/races"


@pytest.mark.parametrize(
    "typed",
    [
        *(" rrm unu\n", "RRM-UNU", "RRM\u2013UNU", "RRMUNU.", "#RRMUNU", "«RRMUNU»"),
        *("\uff32\uff32\uff2d\uff35\uff2e\uff35", "RRMUNU\u200b", "\u200eRRMUNU", "RRMUNU\u3164"),
        *(f"{LINK}/RRMUNU{end}" for end in ("?fbclid=abc", "#race", "/", "/standings", "?code=A")),
        *(f"{LINK}/?from=chat&code=RRM%20UNU&fbclid=abc", "RRMUNU?fbclid=abc"),
    ],
)
def test_a_code_is_read_however_it_comes(typed):
    assert read_code(typed) == "RRMUNU"


def test_a_race_is_found_from_the_field_and_from_the_address(app, ann):
    race = HostedRace(app)
    pasted = f"{LINK}/{race.code}?fbclid=abc"
    assert ann.client.get("/races/", query_string={"code": pasted}).location == race.url
    for end in ("/", ".", "\u200b"):
        assert ann.get(race.url + end).id("join-race")
    ann.get("/races", 404, code="?#")


def test_a_device_link_may_have_more_parameters(ann, bob):
    link = f"https://example.org/player/join?code={get_link_code(ann)}&fbclid=abc#top"
    bob.post("/player/join", code=link)
    assert are_one_player(ann, bob)


def test_a_slash_at_the_end_makes_no_difference(app, ann):
    game = ann.win(10)
    rules = (rule for rule in app.url_map.iter_rules() if "GET" in rule.methods)
    pages = [rule.rule for rule in rules if not rule.arguments and rule.rule != "/"]
    for page in [*pages, game, f"{game}/replay"]:
        plain, slashed = (ann.client.get(url, buffered=True) for url in (page, f"{page}/"))
        assert slashed.status == plain.status, page
