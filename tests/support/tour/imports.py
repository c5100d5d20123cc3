"""Imports and downloads files."""

from tests.support.player import HTMX
from tests.support.replay_files import BOARD, as_form, evf_file
from tests.support.tour.requests import submit, visit, visit_replay
from web.imports import run_parser


def _send(player, data, status=200):
    for headers in (HTMX, {}):
        answer = player.client.post("/imports", data=as_form(data), headers=headers)
        assert answer.status_code in (status, 303), answer.text
    return answer.location


def imports(ann, bob, patch, **_):
    visit(ann, "/imports")
    submit(ann, "/imports", 400)
    _send(ann, b"\2\1\0\1\0\0")
    for data in (b"", b"Dear diary", b"*rmv\0\7", b"\xff\xff\0\0"):
        _send(ann, data, 400)
    _send(ann, bytes(2**20 + 1), 413)
    if run_parser.is_available():
        _send(ann, evf_file(script="0 left 0,0"))
        _send(ann, evf_file()[:-9], 400)
        game = _send(ann, evf_file()).removesuffix("/replay")
        for player in (ann, bob):
            visit_replay(player, game)
        visit(ann, "/stats")
    patch.setattr(run_parser, "is_available", lambda: False)
    visit(ann, "/imports")
    _send(ann, evf_file(), 409)


def downloads(ann, **_):
    for variant, status in ("classic", 200), ("knight", 409):
        game = ann.start(board=BOARD, variant=variant, moves="reveal:0,0")
        for file in ("replay.evf", "board.mbf"):
            visit(ann, f"{game}/{file}", status)


STOPS = (imports, downloads)
