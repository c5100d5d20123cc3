import pytest

pytestmark = pytest.mark.usefixtures("unhurried")


@pytest.fixture
def game(ann, clock):
    game = ann.start(board=".*..*.../........", moves="reveal:0,0")
    for seconds, moves in (
        (4, "reveal:0,1"),
        (0.1, "reveal:0,1 reveal:1,1 flag:4,0"),
        (2, "flag:1,0"),
        (0.1, "chord:1,1 reveal:5,0 reveal:7,0"),
        (1, "reveal:3,0 reveal:3,1 reveal:4,1"),
    ):
        clock.advance(seconds)
        ann.move(game, moves)
    assert ann.load_game(game).state == "won"
    return game


def test_a_replay_has_its_figures_at_the_move_that_is_shown(bob, game):
    page = bob.get(f"{game}/replay", move=2)
    assert page.id("running").text == "3BV 2 / 9 Clicks 2 / 12 3BV/s 0.50 / 1.25"
    figures = {
        each["data-figure"]: each.all("dd")[0].text for each in page.all("div", "data-figure")
    }
    assert (figures["efficiency"], figures["openings"], figures["islands"]) == ("75%", "1", "1")


def test_the_longest_hesitations_say_what_there_was_to_see(bob, game):
    items = bob.post(f"{game}/hesitations").all("li")
    assert [(item["data-move"], item["data-ms"]) for item in items] == [
        ("2", "4000"),
        ("6", "2000"),
        ("10", "1000"),
    ]
    assert "Nothing was safe" in items[0].text
    assert "Single numbers" in items[1].text
    assert items[1].all("a")[0]["href"] == f"{game}/replay?move=5"


def test_clicks_that_gained_nothing_are_listed_by_kind(ann, bob, game):
    lists = bob.get(f"{game}/replay").all("details", "data-waste")
    found = {each["data-waste"]: [link["data-show"] for link in each.all("a")] for each in lists}
    assert found == {"no-change": ["3"], "unused-mark": ["5"], "no-bbbv": ["8"]}
    assert "25% of the clicks gained nothing" in ann.get("/stats").text


def test_a_game_in_play_gets_no_hints_this_way(ann):
    ann.post(f"{ann.start(moves='reveal:4,4')}/hesitations", 409)
