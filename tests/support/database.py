"""Reads and changes the database directly, past the routes."""

from sqlalchemy import func, select, update

from models import Base, GameRecord, db
from tests.support.player import get_game_id


def count_rows(app, table):
    with app.app_context():
        return db.session.scalar(select(func.count()).select_from(table))


def get_all_rows(app):
    """Return each table's rows by the table's name."""
    with app.app_context():
        tables = Base.metadata.sorted_tables
        return {table.name: set(db.session.execute(table.select())) for table in tables}


def dump_database(app):
    """Return all stored values as one string, which a test can search."""
    with app.app_context():
        return repr([db.session.execute(select(t)).all() for t in Base.metadata.sorted_tables])


def update_game(player, game, **values):
    with player.app.app_context():
        db.session.execute(update(GameRecord).filter_by(id=get_game_id(game)).values(**values))
        db.session.commit()
