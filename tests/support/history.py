"""Writes games straight into the database, for tests that need many of them."""

from game.levels import LEVELS
from models import GameRecord, ReviewedMove, db
from web import clock

_COLUMNS = GameRecord.__table__.columns.keys()


def add_games(player, states, **values):
    """Add a game for each letter, a second apart, and return their addresses.

    The letters are w for won, l for lost and p for playing. `values` set columns, and each may be
    a function of the game's index.
    """
    record = player.load_game(player.start(moves="reveal:4,4"))
    template = {name: getattr(record, name) for name in _COLUMNS}
    rows = []
    for place, letter in enumerate(states):
        clock.time.advance(1)
        state = {"w": "won", "l": "lost", "p": "playing"}[letter]
        row = template | {"id": f"{template['id'][:18]}{place:06x}", "state": state}
        row |= dict.fromkeys(("created_at", "started_at", "updated_at"), clock.now())
        if letter != "p":
            row |= {"clock_ms": 10_000, "bbbv": 20, "bbbv_cleared": 20 if letter == "w" else 5}
        given = {name: v(place) if callable(v) else v for name, v in values.items()}
        if level := LEVELS.get(given.get("level")):
            row |= {"width": level.width, "height": level.height, "positive_mines": level.mines}
        rows.append(row | given)
    with player.app.app_context():
        games = GameRecord.__table__
        db.session.execute(games.insert(), rows)
        db.session.execute(games.delete().where(games.c.id == template["id"]))
        db.session.commit()
    return [f"/games/{row['id']}" for row in rows]


def add_verdict(player, game, verdict, **values):
    """Store a verdict on the game's last move."""
    record = player.load_game(game)
    key = {"game_id": record.id, "move": record.moves}
    with player.app.app_context():
        db.session.add(ReviewedMove(**key, verdict=verdict, reason="", marks="{}", **values))
        db.session.commit()
