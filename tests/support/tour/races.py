"""Races."""

from unittest.mock import patch

from tests.support.racing import Racing
from tests.support.tour.visitor import NAME, ask, see


def races(ann, bob, cat, clock, **_):
    ask(ann, "/races", 400, minutes="0")
    race = ann.client.post("/races").location

    def look():
        for player in (ann, bob, cat):
            for url in (race, f"{race}?joined=on", f"{race}/standings"):
                see(player, url)

    ask(ann, f"{race}/start", 409)
    ask(bob, f"{race}/join", name=NAME)
    ask(cat, f"{race}/join", 409, name=NAME)
    look()
    ask(ann, f"{race}/start")
    look()
    clock.advance(6)
    see(bob, race)
    game = bob.client.post(f"{race}/play").location
    start = bob.stored(game).start
    bob.move(game, f"reveal:{start % bob.stored(game).width},{start // bob.stored(game).width}")
    ask(cat, f"{race}/join", name=NAME * 2)
    ask(ann, f"{race}/door", closed="on")
    look()
    ask(ann, f"{race}/finish")
    with patch.dict(ann.app.config, FAIR_PLAY=True):
        look()
    for url in ("/races", f"{race}/results.csv"):
        see(ann, url)
    see(bob, f"{race}/results.csv", 403)
    see(bob, "/races?code=ж", 404)


def race_games(ann, bob, clock, **_):
    race = Racing(ann.app, level="expert")
    for player, name in (ann, NAME), (bob, NAME * 2):
        ask(player, f"{race.url}/join", name=name)
    race.start()
    unfinished, lost = race.play(bob), race.play(ann)
    ann.lose(lost)
    won = race.play(ann)
    ann.finish(won)
    for _ in range(2):
        for url in (lost, won, f"{race.url}/progress?round=1&playing=on", "/stats", "/"):
            see(ann, url)
        see(bob, unfinished)
        clock.advance(300)
    see(ann, f"{won}/replay")


STOPS = (races, race_games)
