"""A race, as its host and members drive it."""

from contextlib import contextmanager

import web.clock
from tests.support.player import Player
from web.races.queries import get_race_or_404
from web.races.race_state import RaceState


def submit(player, url, status=303, **fields):
    response = player.client.post(url, data=fields)
    assert response.status_code == status, response.text
    return response.location


class HostedRace:
    def __init__(self, app, *names, **settings):
        self.host = Player(app)
        self.url = submit(self.host, "/races", **settings)
        self.code = self.url.rpartition("/")[2]
        self.members = [self.join(name) for name in names]

    def join(self, name):
        member = Player(self.host.app)
        web.clock.time.advance(0.001)
        submit(member, f"{self.url}/join", name=name)
        return member

    def start(self, **settings):
        submit(self.host, f"{self.url}/start", **settings)
        web.clock.time.advance(5.001)

    def play(self, member):
        """Their game, with its marked cell opened."""
        game = submit(member, f"{self.url}/play")
        record = member.load_game(game)
        y, x = divmod(record.start, record.width)
        member.move(game, f"reveal:{x},{y}")
        return game


def win_try(member, game):
    """Clears a try, whether or not its marked cell is open yet."""
    record = member.load_game(game)
    y, x = divmod(record.start, record.width)
    member.move(game, f"reveal:{x},{y}")
    member.finish(game)


@contextmanager
def open_race_state(race):
    with race.host.app.test_request_context():
        yield RaceState(get_race_or_404(race.code))


def get_totals(race):
    with open_race_state(race) as race_state:
        return [(member.name, points) for member, points in race_state.totals]


def get_member_url(race, name):
    with open_race_state(race) as race_state:
        return next(
            f"{race.url}/members/{each.id}" for each in race_state.members if each.name == name
        )


def get_shown_totals(race, viewer=None):
    items = (viewer or race.members[0]).get(race.url).id("totals").all("li")
    return [(item.all("bdi")[0].text, int(item["data-points"])) for item in items]


def get_last_round(race):
    lines = race.members[0].get(race.url).id("standings").all("tr", having="data-percent")
    return [(line.all("td")[0].text, line.all("bdi")[0].text, len(line.all("a"))) for line in lines]
