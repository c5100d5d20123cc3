"""A player's browser, built on Flask's test client. The fixtures `ann` and `bob` are two."""

import web.clock
from models import GameRecord, db
from tests.support.markup import parse

HTMX = {"HX-Request": "true"}
THREE_MINES = "*.*../...../....*"


class Player:
    """Sends requests with its own cookie. A `game` is the game's address, as `start` returns it."""

    def __init__(self, app):
        self.app, self.client = app, app.test_client()

    def new_tab(self):
        """Return another client with the same cookie."""
        tab = Player(self.app)
        tab.client.set_cookie("player", self.client.get_cookie("player").value)
        return tab

    def get(self, url, status=200, **query):
        """Get a page, check its status, and return it parsed."""
        response = self.client.get(url, query_string=query or None)
        assert response.status_code == status, response.text
        return parse(response.text)

    def send(self, url, **fields):
        """Post a form as htmx does, and return the raw response."""
        return self.client.post(url, data=fields, headers=HTMX)

    def post(self, url, status=200, **fields):
        """Post a form as htmx does, check the status, and return the answer parsed."""
        response = self.send(url, **fields)
        assert response.status_code == status, response.text
        return parse(response.text)

    def submit(self, url, status=303, **fields):
        """Post a form without htmx, check the status, and return the address that it leads to."""
        response = self.client.post(url, data=fields)
        assert response.status_code == status, response.text
        return response.location

    def start(self, **fields):
        """Start a game, a millisecond after the last, and return its address."""
        web.clock.time.advance(0.001)
        return self.submit("/games", **fields)

    def move(self, game, moves, status=200, **fields):
        return self.post(f"{game}/moves", status, moves=moves, **fields)

    def load_game(self, game):
        """Return the game's row in the database."""
        with self.app.app_context():
            return db.session.get(GameRecord, get_game_id(game))

    def find_cells(self, game, letter):
        """Return each cell, as `x,y`, that has this letter in the stored layout."""
        record = self.load_game(game)
        cells = (cell for cell, held in enumerate(record.layout) if held == letter)
        return [f"{cell % record.width},{cell // record.width}" for cell in cells]

    def finish(self, game):
        """Win the game, with the mines looked up in the database, and return the last answer."""
        for moves in self._winning_batches(game):
            answer = self.move(game, moves)
        assert answer.status[0] == "won"
        return answer

    def finish_quickly(self, game):
        """Win the game as `finish` does, but without waiting for its result to be rendered."""
        for moves in self._winning_batches(game):
            self.submit(f"{game}/moves", moves=moves)
        assert self.load_game(game).state == "won"

    def _winning_batches(self, game):
        moves = [f"reveal:{cell}" for cell in self.find_cells(game, ".")]
        return [" ".join(moves[start : start + 200]) for start in range(0, len(moves), 200)]

    def lose(self, game):
        return self.move(game, f"reveal:{self.find_cells(game, '*')[0]}")

    def win(self, seconds=10, name=None, **settings):
        """Start a game, win it in this many seconds, save any name, and return its address."""
        game = self.start(moves="reveal:4,4", **settings)
        web.clock.time.advance(seconds)
        self.finish_quickly(game)
        if name:
            self.submit("/player", name=name, game=get_game_id(game))
        return game

    def scores(self, url="/scores", **query):
        """Return the name and the seconds of each row in a table of high scores."""
        rows = self.get(url, **query).id("scores").all("tr", having="data-ms")
        return [(row.all("bdi")[0].text, int(row["data-ms"]) / 1000) for row in rows]


def get_game_id(game):
    return game.rpartition("/")[2]


def delete_data(player):
    player.post("/player/delete", 303, confirm="on")
