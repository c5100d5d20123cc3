"""Whose game a replay shows."""

from sqlalchemy import select

from models import GameRecord, Player, Score, db


def public_name(record: GameRecord) -> str | None:
    """The name on the game's score, or else its player's, if a score has made that public."""
    if score := db.session.scalar(select(Score).filter_by(game_id=record.id)):
        return score.name
    name = select(Player.name).filter_by(id=record.player_id).scalar_subquery()
    shown = select(Score.name).where(Score.player_id == record.player_id, Score.name == name)
    return db.session.scalar(shown.limit(1))
