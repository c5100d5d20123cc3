"""Fills a database with one player's games, quicker than they could be played."""

import hashlib

from flask import Flask
from sqlalchemy import select, text

from models import Standing, db
from tests.support.player import Player
from web.clock import now
from web.scores.save_scores import rebuild_standings

RANKING = "beginner/classic/random"


def insert_games(app: Flask, player_id: str, games: int) -> None:
    """Add a game a minute up to now. Two in three are unnamed wins, and the rest are left."""
    numbers = f"""WITH RECURSIVE n(i) AS
        (SELECT CAST(1 AS BIGINT) UNION ALL SELECT i + 1 FROM n WHERE i < {games})"""
    own = f"FROM games WHERE player_id = '{player_id}'"
    statements = [
        f"INSERT INTO players (id) VALUES ('{player_id}')",
        f"""{numbers} INSERT INTO games (id, player_id, created_at, level, variant, no_guess, width,
            height, positive_mines, negative_mines, state, moves, clock_ms, updated_at, bbbv,
            bbbv_cleared, layout, cells)
            SELECT '{player_id[:13]}' || (10000000000 + i * 2654435761 % 4294967311), '{player_id}',
            {now()} - i * 60000, 'beginner', 'classic', false, 9, 9, 10, 0,
            CASE WHEN i % 3 = 0 THEN 'playing' ELSE 'won' END, 20 + i % 7, 2000 + i * 7919 % 90000,
            {now()} - i * 60000, 20, 20, '{"." * 81}', '{"." * 81}' FROM n""",
        f"INSERT INTO batches SELECT id, 'first', 1, 0, 'reveal:4,4' {own}",
        f"""INSERT INTO scores (game_id, player_id, ranking, ms, bbbv, won_at, moves, streak_id)
            SELECT id, player_id, '{RANKING}', clock_ms, bbbv, updated_at, moves, id
            {own} AND state = 'won' ORDER BY created_at""",
    ]
    with app.app_context():
        for statement in statements:
            db.session.execute(text(statement))
        if db.engine.name == "postgresql":
            db.session.execute(text("ANALYZE"))  # A real server does this in the background.
        rebuild_standings(player_id, [RANKING])
        db.session.commit()


def make_veteran(app, games, letter="a"):
    """Return a new player who has this many games."""
    player = Player(app)
    player.client.set_cookie("player", letter * 64)
    player.id = hashlib.sha256(letter.encode() * 64).hexdigest()[:32]
    insert_games(app, player.id, games)
    return player


def check_standings(app, player):
    """Assert that rebuilding the player's standings from the scores changes nothing."""
    with app.app_context():
        kept = set(db.session.execute(select(Standing.__table__)))
        rebuild_standings(player.id, [RANKING])
        db.session.flush()
        assert kept == set(db.session.execute(select(Standing.__table__)))
