"""Hosts and plays races, and reads their results."""

from contextlib import contextmanager

import web.clock
from tests.support.player import Player
from web.races.queries import get_race_or_404
from web.races.race_state import RaceState


class HostedRace:
    """Makes a race with a new host, and with a new member for each name."""

    def __init__(self, app, *names, **settings):
        self.host = Player(app)
        self.url = self.host.submit("/races", **settings)
        self.code = self.url.rpartition("/")[2]
        self.members = [self.join(name) for name in names]

    def join(self, name):
        member = Player(self.host.app)
        web.clock.time.advance(0.001)
        member.submit(f"{self.url}/join", name=name)
        return member

    def start(self, **settings):
        """Start a round, and let its countdown pass."""
        self.host.submit(f"{self.url}/start", **settings)
        web.clock.time.advance(5.001)

    def play(self, member):
        """Open the member's game, reveal its marked cell, and return its address."""
        game = member.submit(f"{self.url}/play")
        _reveal_start(member, game)
        return game

    def take_part(self, *members):
        """Make a move that clears nothing for each member, since points need a move."""
        for member in members:
            member.submit(f"{member.submit(f'{self.url}/play')}/moves", moves="flag:0,0")


def win_try(member, game):
    """Win a member's game, whether or not its marked cell is open yet."""
    _reveal_start(member, game)
    member.finish_quickly(game)


def _reveal_start(member, game):
    record = member.load_game(game)
    y, x = divmod(record.start, record.width)
    member.submit(f"{game}/moves", moves=f"reveal:{x},{y}")


@contextmanager
def open_race_state(race):
    with race.host.app.test_request_context():
        yield RaceState(get_race_or_404(race.code))


def get_totals(race):
    """Return each member's name and points, as the server counts them."""
    with open_race_state(race) as race_state:
        return [(member.name, points) for member, points in race_state.totals]


def get_member_url(race, name):
    with open_race_state(race) as race_state:
        return next(
            f"{race.url}/members/{each.id}" for each in race_state.members if each.name == name
        )


def get_shown_totals(race, viewer=None):
    """Return each member's name and points, as the race's page shows them."""
    items = (viewer or race.members[0]).get(race.url).id("totals").all("li")
    return [(item.all("bdi")[0].text, int(item["data-points"])) for item in items]


def get_last_round(race):
    """Return the place, the name and the number of replay links in each row of the standings."""
    lines = race.members[0].get(race.url).id("standings").all("tr", having="data-percent")
    return [(line.all("td")[0].text, line.all("bdi")[0].text, len(line.all("a"))) for line in lines]
