"""Visits races as a host, a member and a stranger."""

from unittest.mock import patch

from tests.support.races import HostedRace
from tests.support.tour.requests import NAME, submit, visit


def races(ann, bob, cat, clock, **_):
    submit(ann, "/races", 400, minutes="0")
    race = ann.client.post("/races").location

    def look():
        for player in (ann, bob, cat):
            for url in (race, f"{race}?joined=on", f"{race}/standings"):
                visit(player, url)

    submit(ann, f"{race}/start", 409)
    submit(bob, f"{race}/join", name=NAME)
    submit(cat, f"{race}/join", 409, name=NAME)
    look()
    submit(ann, f"{race}/start")
    look()
    clock.advance(6)
    visit(bob, race)
    game = bob.client.post(f"{race}/play").location
    start = bob.load_game(game).start
    bob.move(
        game, f"reveal:{start % bob.load_game(game).width},{start // bob.load_game(game).width}"
    )
    submit(cat, f"{race}/join", name=NAME * 2)
    submit(ann, f"{race}/door", closed="on")
    look()
    submit(ann, f"{race}/finish")
    with patch.dict(ann.app.config, FAIR_PLAY=True):
        look()
    for url in ("/races", f"{race}/results.csv"):
        visit(ann, url)
    visit(bob, f"{race}/results.csv", 403)
    visit(bob, "/races?code=ж", 404)


def race_games(ann, bob, clock, **_):
    race = HostedRace(ann.app, level="expert")
    for player, name in (ann, NAME), (bob, NAME * 2):
        submit(player, f"{race.url}/join", name=name)
    race.start()
    unfinished, lost = race.play(bob), race.play(ann)
    ann.lose(lost)
    won = race.play(ann)
    ann.finish(won)
    for _ in range(2):
        for url in (lost, won, f"{race.url}/progress?round=1&playing=on", "/stats", "/"):
            visit(ann, url)
        visit(bob, unfinished)
        clock.advance(300)
    visit(ann, f"{won}/replay")


STOPS = (races, race_games)
