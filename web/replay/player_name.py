from sqlalchemy import select

from models import GameRecord, Player, Score, db


def find_public_name(record: GameRecord) -> str | None:
    """Return the name that the game was played or saved under, if a score has made it public.

    A name that the operator has taken out of the tables is not shown here either.
    """
    player = db.session.get(Player, record.player_id)
    if player is None or player.is_blocked:
        return None
    if score := db.session.scalar(select(Score).filter_by(game_id=record.id)):
        return None if score.hidden_by else score.name
    shown = select(Score.name).filter_by(player_id=player.id, name=record.name, hidden_by=None)
    return db.session.scalar(shown.limit(1)) if record.name else None
