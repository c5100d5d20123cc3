"""A position is read the same however it was saved or pasted, or is refused with the reason."""

from io import BytesIO

import pytest

from game.formats.position_text import PositionText
from tests.support.markup import parse

pytestmark = pytest.mark.usefixtures("unhurried")

CLEAN = "4x3x2\nH100\n1111\n001H\n"


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.lower(),
        CLEAN.upper(),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "/"),
        CLEAN.replace("\n", " \n\n\t"),
        "\ufeff" + CLEAN.replace("1", "1\u200b"),
        f"```text\n{CLEAN}```",
        '"4x3x2"\n"H","1","0","0"\n"1","1","1","1"\n"0","0","1","H"',
        f'"{CLEAN.strip()}"',
        f"{CLEAN}Game created by Minesweeper Explorer vsn 1.0",
        "4 × 3 × 2\n? 1 . .\n1\t1\t1\t1\n0\u00a00 1 ?",
        "4x3x2;;;\nH;1;0;0\n1;1;1;1\n0;0;1;H\n;;;",
        "4x3x2,,,\nH,1,0,0\n1,1,1,1\n0,0,1,H",
    ],
)
def test_a_position_is_read_the_same_however_it_is_written(text):
    position = PositionText.parse(text)
    rows = position.join_rows("/").upper().replace("?", "H").replace(".", "0")
    assert (rows, position.mines) == ("H100/1111/001H", 2)


def test_minus_signs_and_dots_survive_autocorrection():
    assert PositionText.parse("−1–2- 3…").rows == [["-1", "-2", "-3", ".", ".", "."]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_a_file_is_opened_and_its_first_line_overrides_the_field(ann, encoding):
    file = BytesIO(CLEAN.encode(encoding)), "position.mine"
    page = parse(
        ann.client.post("/analysis", data={"file": file, "mines": 10, "position": "H"}).text
    )
    assert page.id("analysis")["data-state"] == "solved"
    assert page.id("mine-file").text.split() == CLEAN.split()


@pytest.mark.parametrize(
    ("position", "mines", "cause"),
    [
        ("H1/Hx", 1, "Row 2 has “x”"),
        ("H9", 1, "Row 1 has “9”"),
        ("H1/H-", 1, "Row 2 has “-”"),
        ("H,,1/H,1", 1, "Row 1 has “,”"),
        ("H,1.0/H,1.0", 1, "Row 1 has “1.0”"),
        ("H1/<b", 1, "Row 2 has “<”"),
        ("H1/H-1", 2, "Row 2 has “-1”, which needs a variant with negative mines"),
        ("H1/H11", 1, "2 cells wide, but row 2 has 3"),
        ("2x3x1/H1/11", "", "a height of 3, but the number of rows is 2"),
        ("2x3x1", "", "no rows"),
        ("H" * 101, 1, "at most 100 rows and columns"),
        ("H/" * 101, 1, "at most 100 rows and columns"),
        ("H1", "", "Give the number of mines"),
        ("H1", "many", "Mines must be a whole number"),
    ],
)
def test_a_malformed_position_is_refused_with_its_cause_and_stays_in_the_form(
    ann, position, mines, cause
):
    page = ann.get("/analysis", 400, position=position, mines=mines)
    assert cause in page.id("position-error").text
    assert page.all("textarea")[0].text == position


@pytest.mark.slow
def test_the_largest_position_is_posted_and_gets_a_link_that_no_server_refuses(ann):
    rows = "\r\n".join(["\t".join("?" * 100)] * 100)
    page = ann.post("/analysis", position=rows, mines=2000, variant="knight-negative")
    assert len(page.cells) == 10_000
    assert page.id("copy-link")["data-copy-link"].startswith("/analysis#position=HHH")
