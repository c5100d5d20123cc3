"""Whose game a replay shows."""

from sqlalchemy import select

from models import GameRecord, Player, Score, db


def public_name(record: GameRecord) -> str | None:
    """The name on the game's score, or else its player's, if a score has made that public.

    What the operator has taken out of the tables shows no name here either.
    """
    player = db.session.get(Player, record.player_id)
    if player is None or player.is_blocked:
        return None
    if score := db.session.scalar(select(Score).filter_by(game_id=record.id)):
        return None if score.hidden_by else score.name
    shown = select(Score.name).filter_by(player_id=player.id, name=player.name, hidden_by=None)
    return db.session.scalar(shown.limit(1)) if player.name else None
