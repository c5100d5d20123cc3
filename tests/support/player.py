"""A browser, as the Flask test client plays one."""

import web.clock
from models import GameRecord, db
from tests.support.markup import parse

HTMX = {"HX-Request": "true"}
THREE_MINES = "*.*../...../....*"


class Player:
    def __init__(self, app):
        self.app, self.client = app, app.test_client()

    def new_tab(self):
        """Another tab of the same browser."""
        tab = Player(self.app)
        tab.client.set_cookie("player", self.client.get_cookie("player").value)
        return tab

    def get(self, url, status=200, **query):
        response = self.client.get(url, query_string=query or None)
        assert response.status_code == status, response.text
        return parse(response.text)

    def send(self, url, **fields):
        return self.client.post(url, data=fields, headers=HTMX)

    def post(self, url, status=200, **fields):
        response = self.send(url, **fields)
        assert response.status_code == status, response.text
        return parse(response.text)

    def start(self, **fields):
        web.clock.time.advance(0.001)
        response = self.client.post("/games", data=fields)
        assert response.status_code == 303, response.text
        return response.location

    def move(self, game, moves, status=200, **fields):
        return self.post(f"{game}/moves", status, moves=moves, **fields)

    def load_game(self, game):
        with self.app.app_context():
            return db.session.get(GameRecord, get_game_id(game))

    def find_cells(self, game, letter):
        record = self.load_game(game)
        cells = (cell for cell, held in enumerate(record.layout) if held == letter)
        return [f"{cell % record.width},{cell // record.width}" for cell in cells]

    def finish(self, game):
        """Win, by looking the mines up in the database."""
        moves = [f"reveal:{cell}" for cell in self.find_cells(game, ".")]
        for start in range(0, len(moves), 200):
            answer = self.move(game, " ".join(moves[start : start + 200]))
        assert answer.status[0] == "won"
        return answer

    def lose(self, game):
        return self.move(game, f"reveal:{self.find_cells(game, '*')[0]}")

    def win(self, seconds=10, name=None, **settings):
        game = self.start(moves="reveal:4,4", **settings)
        web.clock.time.advance(seconds)
        self.finish(game)
        if name:
            self.post("/player", name=name, game=get_game_id(game))
        return game

    def scores(self, url="/scores", **query):
        """Each row's name and seconds."""
        rows = self.get(url, **query).id("scores").all("tr", having="data-ms")
        return [(row.all("bdi")[0].text, int(row["data-ms"]) / 1000) for row in rows]


def get_game_id(game):
    return game.rpartition("/")[2]


def delete_data(player):
    player.post("/player/delete", 303, confirm="on")
