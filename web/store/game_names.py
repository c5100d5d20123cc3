"""The names on games that have no score."""

from collections.abc import Sequence

from sqlalchemy import Select, select, update

from models import GameRecord, db

GAMES_AT_ONCE = 500


def names_on_games() -> Select[str, str | None]:
    """Return a query for each player's id with each name that their games bear."""
    named = select(GameRecord.player_id, GameRecord.name).where(GameRecord.name.is_not(None))
    return named.distinct()


def rename_some_games(player_id: str, old: str, new: str | None) -> Sequence[str]:
    """Rename as many of a locked player's games as fit a short transaction, and return their ids.

    A locked game is left for a later call, because its holder may be waiting for the player.
    """
    named = select(GameRecord.id).filter_by(player_id=player_id, name=old).limit(GAMES_AT_ONCE)
    ids = db.session.scalars(named.with_for_update(key_share=True, skip_locked=True)).all()
    set_name(ids, new)
    return ids


def lock_unnamed_games(ids: Sequence[str]) -> Sequence[str]:
    """Lock those of the games that have no name, and return their ids."""
    unnamed = select(GameRecord.id).where(GameRecord.id.in_(ids), GameRecord.name.is_(None))
    return db.session.scalars(unnamed.order_by(GameRecord.id).with_for_update(key_share=True)).all()


def set_name(ids: Sequence[str], name: str | None) -> None:
    db.session.connection().execute(
        update(GameRecord).where(GameRecord.id.in_(ids)).values(name=name)
    )
