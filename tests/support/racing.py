"""A race, as its host and members drive it."""

import web.clock
from tests.support.player import Player


def act(player, url, status=303, **fields):
    response = player.client.post(url, data=fields)
    assert response.status_code == status, response.text
    return response.location


class Racing:
    def __init__(self, app, *names, **settings):
        self.host = Player(app)
        self.url = act(self.host, "/races", **settings)
        self.code = self.url.rpartition("/")[2]
        self.members = [self.join(name) for name in names]

    def join(self, name):
        member = Player(self.host.app)
        web.clock.time.advance(0.001)
        act(member, f"{self.url}/join", name=name)
        return member

    def start(self, **settings):
        act(self.host, f"{self.url}/start", **settings)
        web.clock.time.advance(5.001)

    def play(self, member):
        """Their game, with its marked cell opened."""
        game = act(member, f"{self.url}/play")
        record = member.stored(game)
        y, x = divmod(record.start, record.width)
        member.move(game, f"reveal:{x},{y}")
        return game


def win(member, game):
    """Clears a try, whether or not its marked cell is open yet."""
    record = member.stored(game)
    y, x = divmod(record.start, record.width)
    member.move(game, f"reveal:{x},{y}")
    member.finish(game)
