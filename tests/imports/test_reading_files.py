"""Files that are refused or damaged, and the limits of the process that reads them."""

import random
import sys

import pytest

from models import GameRecord, Player
from tests.support.database import count_rows
from tests.support.imports import get_refusal, import_game, upload_file
from tests.support.markup import parse
from tests.support.player import HTMX
from tests.support.replay_files import (
    MEMORY_HUNGRY_FILE,
    as_form,
    evf_file,
    evf_file_of_size,
    needs_toollib,
    old_mvf_file,
    reference_files,
)
from web.imports import run_parser

pytestmark = [needs_toollib, pytest.mark.usefixtures("unhurried")]
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits")
MB = 2**20


REFUSED = [
    (b"", "is empty"),
    (b"Dear diary, today I won.", "not a replay or a board"),
    (b"\x89PNG\r\n\x1a\n" + bytes(99), "not a replay or a board"),
    (b"PK\3\4" + bytes(range(99)), "not a replay or a board"),
    (b"%PDF-1.7", "not a replay or a board"),
    (b"\0" * 500, "not a replay or a board"),
    (b"*rm", "cut short"),
    (b"*rmv\0\2\1", "cut short"),
    (evf_file()[:-20], "cut short"),
    (bytes([9, 9, 0, 10, 1, 1]), "cut short"),
    (b"04 03 00 02 00 00 03", "8 bytes long, but the text has 7"),
    (b"04 03 00 02 00 00 03 02 01", "8 bytes long, but the text has 9"),
    (b"04 03 00 02\n00 O0 03 02", "Line 2 has “O0”"),
    (b"04 03 00 02 0 0 03 02", "Line 1 has “0”"),
    ("04 03 00 02 00 00 03 02".encode("utf-16"), "saved as UTF-8"),
    *((old_mvf_file(*board), "too old") for board in [(8, 8, 10), (16, 16, 40), (30, 16, 99)]),
    (b"*rmv\0\3" + bytes(99), "This version"),
    (b"\5" + evf_file()[1:], "This version"),
    (b"\x11Minesweeper Clone\t2004-2006" + bytes(99), "This version"),
    (evf_file("*" + "." * 100, "0 left 9,0"), "101 × 1"),
    (bytes([5, 101, 0, 0]), "5 × 101"),
    (bytes([0, 5, 0, 0]), "0 × 5"),
    (bytes([1, 1, 0, 1, 0, 0]), "no safe cell"),
    (bytes([5, 5, 0, 1, 5, 0]), "off the board"),
    (bytes([5, 5, 0, 2, 1, 1, 1, 1]), "on top of another"),
    (evf_file()[:6] + b"\4" + evf_file()[7:], "damaged"),
    (b"4....\3" + bytes(99), "damaged"),
    (evf_file().replace(b"Test", b"T\xffst"), "broken encoding"),
    (evf_file(mode=11), "rules that this one lacks"),
    (evf_file(script="0 left 0,2"), "neither won nor lost"),
    (evf_file(script="; ".join(["0 right 0,0"] * 15_001)), "over 15000 moves"),
]


@pytest.mark.parametrize(("data", "cause"), REFUSED, ids=[cause for _, cause in REFUSED])
def test_a_refusal_names_its_cause_and_stores_nothing(ann, data, cause):
    assert cause in get_refusal(ann, data)
    assert count_rows(ann.app, GameRecord) == count_rows(ann.app, Player) == 0


def test_an_abort_leaves_no_file_behind(ann, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    assert "cut short" in get_refusal(ann, evf_file()[:-20])
    assert list(tmp_path.iterdir()) == []


def test_a_refusal_stands_beside_the_form(ann):
    page = parse(upload_file(ann, b"").text)
    assert "The file is empty." in page.id("import").text


def test_a_form_holds_exactly_one_file(ann):
    assert "No file came" in ann.post("/imports", 400, file="game.evf").text
    assert "No file came" in get_refusal(ann, b"", name="")
    two = [as_form(evf_file())["file"] for _ in range(2)]
    assert "one file at a time" in ann.post("/imports", 400, file=two).text


def test_a_file_may_have_a_megabyte_and_other_bodies_keep_their_limit(ann):
    assert len(evf_file_of_size(MB)) == MB
    game = import_game(ann, evf_file_of_size(MB), name="x" * 250)
    assert import_game(ann, evf_file()) == game
    for size in (MB + 1, 3 * MB):
        assert (
            get_refusal(ann, evf_file_of_size(size), 413)
            == "The file is too large. It may be up to 1 MB."
        )
    assert "64 KB" in ann.post("/games", 413, **as_form(evf_file_of_size(70_000))).text


@on_linux
def test_a_process_that_takes_too_much_memory_is_ended(ann):
    assert "too many mouse movements" in get_refusal(ann, MEMORY_HUNGRY_FILE)


def test_a_process_that_hangs_is_ended_and_the_next_file_is_read(ann, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(run_parser, "COMMAND", (sys.executable, "-c", "import time; time.sleep(99)"))
        patch.setattr(run_parser, "TIMEOUT_SECONDS", 0.1)
        assert "busy" in get_refusal(ann, evf_file_of_size(MB), 503)
    import_game(ann, evf_file())


@on_linux
def test_the_process_can_leave_no_core_dump(ann, monkeypatch):
    tell = "import resource as r; assert r.getrlimit(r.RLIMIT_CORE) == (0, 0)"
    read = "import sys, web.imports.replay_parser as p; p.main(*sys.argv[1:])"
    monkeypatch.setattr(run_parser, "COMMAND", (sys.executable, "-c", f"{read}; {tell}"))
    import_game(ann, evf_file())


def test_while_one_file_is_read_another_waits_and_then_gets_a_503(ann, monkeypatch):
    with run_parser._reading:
        monkeypatch.setattr(run_parser, "WAIT_SECONDS", 0.05)
        assert upload_file(ann, evf_file()).headers["Retry-After"] == "1"
    assert count_rows(ann.app, GameRecord) == 0


@pytest.mark.slow
def test_large_files_of_each_kind_give_the_same_games(ann):
    """The library hands their events over in another way."""
    for wanted, data in reference_files():
        if wanted["file"] in ("7.avf", "5.evf", "6.evf", "1.mvf", "1.rmv", "4.rmv"):
            assert import_game(ann, data.ljust(MB, b"\0")) == import_game(ann, data)


def damaged(data, dice):
    """Half of the harm is done near the start, where the sizes and counts are."""
    at = dice.randrange(min(len(data), dice.choice([300, MB])))
    noise = dice.randbytes(dice.choice([1, 1, 2, 8, 64]))
    return dice.choice(
        [
            data[:at],
            data[:at] + noise + data[at:],
            data[:at] + noise + data[at + len(noise) :],
            data[:at] + dice.choice([b"\0", b"\xff"]) + data[at + 1 :],
            data[:at] + data[at + len(noise) :],
        ]
    )


@pytest.mark.slow
@pytest.mark.parametrize("source", ["own", "avf", "evf", "rmv", "mvf"])
def test_damaged_files_are_read_or_refused(ann, source):
    if source == "own":
        files = [evf_file(), bytes([5, 3, 0, 3, 0, 0, 2, 0, 4, 2])]
    else:
        files = [data for each, data in reference_files() if each["file"].endswith(source)]
    dice, made = random.Random(source), set()
    for _ in range(50):
        answer = upload_file(ann, damaged(dice.choice(files), dice), headers=HTMX)
        assert answer.status_code in (200, 400), answer.text
        assert not {"panicked", "Traceback", "src/"} & set(answer.text.split())
        if answer.status_code == 200:
            made.add(url := parse(answer.text).all("a")[0]["href"])
            ann.get(url)
        assert count_rows(ann.app, GameRecord) == len(made)
    assert len(made) < 50
