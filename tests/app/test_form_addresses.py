"""A form can leave the browser on its own address, so GET has to show a page at each of them."""

import re

from tests.support.player import get_game_id
from tests.support.puzzles import make_mistake, start_puzzle

BROWSER = {"Accept": "text/html,application/xhtml+xml,*/*;q=0.8"}


def test_every_address_that_takes_a_post_leads_a_browser_to_a_page(app, ann, operator, unhurried):
    mistake = make_mistake(ann)
    known = {
        "game_id": mistake["game"],
        "puzzle_id": get_game_id(start_puzzle(ann, **mistake)),
        "code": get_game_id(ann.submit("/races")),
        "slug": "one-one",
    }
    rules = [rule.rule for rule in app.url_map.iter_rules() if "POST" in rule.methods]
    assert len(rules) > 30
    for rule in rules:
        url = re.sub(r"<(?:\w+:)?(\w+)>", lambda found: known.get(found[1], "1"), rule)
        visitor = operator if url.startswith("/admin") else ann
        page = visitor.client.get(url, headers=BROWSER, follow_redirects=True)
        assert page.status_code == 200, rule
        assert "</html>" in page.text, rule


def test_a_browser_is_sent_to_the_forms_own_page_and_a_script_is_told_the_method(ann):
    game = ann.start()
    assert ann.client.get(f"{game}/hint", headers=BROWSER).location == game
    assert ann.client.get("/player/recovery", headers=BROWSER).location == "/player"
    ann.get(f"{game}/hint", 405)
