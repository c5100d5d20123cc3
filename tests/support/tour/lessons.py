"""Visits the puzzles and the lessons."""

from tests.support.player import get_game_id
from tests.support.tour.requests import submit, visit


def puzzles(ann, **_):
    game = ann.start(board=".*...*.", moves="reveal:0,0 reveal:2,0 reveal:5,0")
    submit(ann, f"{game}/review")
    for url in ("/learn", "/puzzles", "/puzzles/mistakes", "/puzzles/mistakes?page=2"):
        visit(ann, url)
    puzzle = ann.client.post("/puzzles", data={"game": get_game_id(game), "move": 3}).location
    submit(ann, f"{puzzle}/solution")
    visit(ann, f"{puzzle}/solution")
    for cell in ("1,0", "6,0", "3,0"):
        submit(ann, f"{puzzle}/answer", cell=cell)
    submit(ann, f"{puzzle}/answer", 400, cell="0,0")
    submit(ann, "/puzzles", 409, game=get_game_id(game), move="1")
    visit(ann, "/puzzles/0", 404)
    visit(ann, ann.client.post("/puzzles", data={"variant": "knight"}).location)


def lessons(ann, **_):
    for url in ("/learn", "/learn/first-game"):
        visit(ann, url)
    visit(ann, "/learn/ж", 404)
    for cell in ("0,1", "0,2", "2,1"):
        for action in ("reveal", "flag"):
            submit(ann, "/learn/one-two", step=1, cell=cell, action=action)
    for cell in ("2,0", "3,0"):
        submit(ann, "/learn/guessing", step=1, cell=cell)
    for cell in ("1,2", "0,2"):
        submit(ann, "/learn/looking-ahead", step=1, cell=cell)


def analysis(ann, **_):
    visit(ann, "/analysis")
    for position in ("1HH1/HHH2/H3HH", "1H1HHHHH", "H8", "1H", "HHHH"):
        for cell in ("", "1,0"):
            submit(ann, "/analysis", position=position, mines=4, cell=cell)
    submit(ann, "/analysis", 400, position="ж", mines=1)


STOPS = (puzzles, lessons, analysis)
