import pytest

from game.variants import VARIANTS
from models import GameRecord
from tests.support.database import count_rows
from tests.support.markup import parse


def selected(page):
    return [option["value"] for option in page.all("option", "selected")][:2]


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_variant_has_its_own_table_and_is_remembered(ann, variant):
    ann.win(variant=f" {variant.upper()} ")
    assert [name for name in VARIANTS if ann.scores(variant=name)] == [variant]
    page = ann.get("/")
    assert selected(page) == ["beginner", variant]
    assert (page.id("negative-flags-left") is not None) == ("negative" in variant)


def test_negative_numbers_and_flags_in_the_markup(ann):
    game = ann.start(board="-.-/.../*..", variant="negative")
    answer = ann.move(game, "reveal:1,0 reveal:0,1 negative-flag:0,0")
    assert [answer.cells[cell].text for cell in ("c-1-0", "c-0-1")] == ["-2", "0"]
    assert (answer.states["c-0-0"], answer.id("negative-flags-left").text) == ("negative-flag", "1")


def test_a_one_cell_answer_with_two_counters_is_small(ann):
    game = ann.start(board="/".join(["-.*." * 25] * 100), variant="knight-negative")
    assert len(ann.send(f"{game}/moves", moves="reveal:99,99").data) <= 1000


def test_the_densest_custom_board_deals_and_is_unranked(ann):
    game = ann.start(level="Custom", width=" 5", height="5 ", mines="16", moves="reveal:2,2")
    assert "Unranked: custom" in ann.get(game).id("result").text
    page = ann.get("/")
    assert (len(page.cells), page.id("mines")["value"]) == (25, "16")


@pytest.mark.parametrize(
    ("typed", "faults"),
    [
        ("5 5 17", {"mines": "from 1 to 16"}),
        ("4 101 10", {"width": "from 5 to 100", "height": "from 5 to 100"}),
        ("<b> 9 0", {"width": "from 5 to 100", "mines": "from 1 to"}),
    ],
)
@pytest.mark.parametrize("headers", [{}, {"HX-Request": "true"}], ids=["page", "fragment"])
def test_a_custom_value_out_of_range_is_kept_beside_its_range(app, ann, typed, faults, headers):
    fields = dict(zip(("width", "height", "mines"), typed.split(), strict=True))
    response = ann.client.post("/games", data={"level": "custom", **fields}, headers=headers)
    answer = parse(response.text)
    assert (response.status_code, count_rows(app, GameRecord)) == (400, 0)
    assert {name: answer.id(name)["value"] for name in fields} == fields
    assert [name for name in fields if answer.id(f"{name}-fault")] == list(faults)
    assert all(allowed in answer.id(f"{name}-fault").text for name, allowed in faults.items())
