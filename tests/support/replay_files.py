"""Builds replay files byte by byte, so that no test depends on the writer that it checks."""

import os
import pickle
import struct
import subprocess
import sys
from importlib.util import find_spec
from io import BytesIO
from tempfile import TemporaryDirectory

import pytest
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from game.formats.clicks_to_moves import MAX_MOVES
from tests.support.requirements import REFERENCE, ROOT, load_reference

needs_toollib = pytest.mark.skipif(
    find_spec("ms_toollib") is None, reason="ms_toollib has no wheel for this machine"
)

BOARD = "*.*../...../....*"
WIN = "100 left 0,2; 350 right 0,0; 900 left 4,0; 2600 left 1,0"
MEMORY_HUNGRY_FILE = (
    b"\4\0\0\1\2\0\1\x10" + bytes(32) + b"\x80\0\0\1" + bytes(5) + b"R\0" * 500_000 + bytes(3)
)
"""This EVF 4 file has half a million events, four times what a megabyte usually holds."""
_CODES = {"mv": 1, "lc": 2, "lr": 3, "rc": 4, "rr": 5, "mc": 6, "mr": 7, "pf": 8, "cc": 9}
_GESTURES = {"left": "lc lr", "right": "rc rr", "both": "lc rc lr rr"}


def parse_events(script):
    """Return the mouse events for a script such as `350 right 0,0; 400 lc 1,1`."""
    steps = (step.split() for step in script.split(";"))
    return [
        (int(ms), name, *map(int, place.split(",")))
        for ms, gesture, place in steps
        for name in _GESTURES.get(gesture, gesture).split()
    ]


def evf_file(board=BOARD, script=WIN, *, mode=0, name=b"Kari Nordmann", pixels=16):
    """Return a file in version 3 of the EVF format."""
    rows = board.split("/")
    cells = "".join(rows)
    header = struct.pack(
        ">BBBBBHBHH3x", 3, 0, 0, len(rows), len(rows[0]), cells.count("*"), pixels, mode, 0
    )
    bits = cells.replace(".", "0").replace("*", "1") + "0" * (-len(cells) % 8)
    body = b"".join(
        struct.pack(">B3sHH", _CODES[what], ms.to_bytes(3), 16 * x + 8, 16 * y + 8)
        for ms, what, x, y in parse_events(script)
    )
    texts = b"Test\0" + name + b"\0" * 7
    return header + texts + int(bits, 2).to_bytes(len(bits) // 8) + body + b"\xff"


def mbf_file(width, height, mines):
    """Return a board whose first cells are its mines."""
    places = (number for cell in range(mines) for number in (cell % width, cell // width))
    return struct.pack(">BBH", width, height, mines) + bytes(places)


def old_mvf_file(*board):
    """Return a file shaped like Clone 0.96's: a board, settings, an event, time, name, checksum."""
    return mbf_file(*board) + bytes(2 + 8 + 3) + b"Kari".ljust(100) + b"\0" + b"x" * 20 + b"\0"


def evf_file_of_size(size):
    """Return a win of this many bytes, nearly all of which are movements of the mouse."""
    movements, rest = divmod(size - len(evf_file()), 8)
    win = evf_file(name=b"Kari Nordmann" + b"x" * rest)
    return win[:-1] + b"\1\0\xff\0\0\1\0\1" * movements + win[-1:]


def longest_evf_file(ms):
    """Return a win on the largest board, with as many moves as an import may have."""
    board = "/".join(["." * 100] * 99 + ["." * 98 + "*."])
    wasted = (f"{at} left 99,99" for at in range(MAX_MOVES - 1))
    return evf_file(board, "; ".join([*wasted, f"{ms} left 0,0"]))


def upload(visitor, data):
    """Send a file to a real server, and return the status and the text of its answer."""
    boundary, body = encode_multipart({"file": FileStorage(BytesIO(data), "game.evf")})
    kind = {"Content-Type": f"multipart/form-data; boundary={boundary}"}
    return visitor.send("/imports", body, kind)[:2]


def as_form(data, name="game.evf"):
    return {"file": (BytesIO(data), name)}


def reference_files():
    """Return the expected result and the bytes of each reference replay."""
    listed = load_reference("replays.jsonl")
    return [(each, (REFERENCE / "replays" / each["file"]).read_bytes()) for each in listed]


def analyse_with_toollib(files):
    """Return what ms_toollib finds in some EVF files. It runs apart, because it may abort."""
    command = sys.executable, "-m", __name__
    with TemporaryDirectory() as folder:  # The library writes a log here if it aborts.
        options = {"cwd": folder, "env": os.environ | {"PYTHONPATH": str(ROOT)}}
        done = subprocess.run(command, input=pickle.dumps(files), capture_output=True, **options)
    assert done.returncode == 0, done.stderr
    return pickle.loads(done.stdout)


def _analyse(data):
    import ms_toollib

    video = ms_toollib.EvfVideo(raw_data=data)
    video.parse()
    claims = video.is_official, video.is_fair, video.player_identifier, bytes(video.checksum)
    stated = {"claims": claims, "stated": (video.bbbv, video.rtime_ms, video.is_completed)}
    video.analyse()
    opening = [event for event in video.events if event.useful_level >= 2]
    shown = [number for row in opening[-1].next_game_board.game_board for number in row]
    return stated | {
        "layout": "".join("*" if number < 0 else "." for row in video.board for number in row),
        "result": "lost" if 15 in shown else "won" if video.is_completed else "playing",
        "open": [cell for cell, number in enumerate(shown) if number <= 8],
        "ms": round(1000 * (opening[-1].time - opening[0].time)),
    }


if __name__ == "__main__":
    sys.stdout.buffer.write(pickle.dumps(list(map(_analyse, pickle.load(sys.stdin.buffer)))))
