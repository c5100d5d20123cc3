"""Puzzles and lessons."""

from tests.support.player import id_of
from tests.support.tour.visitor import ask, see


def puzzles(ann, **_):
    game = ann.start(board=".*...*.", moves="reveal:0,0 reveal:2,0 reveal:5,0")
    ask(ann, f"{game}/review")
    for url in ("/learn", "/puzzles", "/puzzles/mistakes", "/puzzles/mistakes?page=2"):
        see(ann, url)
    puzzle = ann.client.post("/puzzles", data={"game": id_of(game), "move": 3}).location
    ask(ann, f"{puzzle}/solution")
    for cell in ("1,0", "6,0", "3,0"):
        ask(ann, f"{puzzle}/answer", cell=cell)
    ask(ann, f"{puzzle}/answer", 400, cell="0,0")
    ask(ann, "/puzzles", 409, game=id_of(game), move="1")
    see(ann, "/puzzles/0", 404)
    see(ann, ann.client.post("/puzzles", data={"variant": "knight"}).location)


def lessons(ann, **_):
    for url in ("/learn", "/learn/first-game"):
        see(ann, url)
    see(ann, "/learn/ж", 404)
    for cell in ("0,1", "0,2", "2,1"):
        for action in ("reveal", "flag"):
            ask(ann, "/learn/one-two", step=1, cell=cell, action=action)
    for cell in ("2,0", "3,0"):
        ask(ann, "/learn/guessing", step=1, cell=cell)


STOPS = (puzzles, lessons)
