"""Finding and removing scores and names."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, delete, func, select, update

from game.errors import BadInput, quoted
from models import Player, Score, db
from web.core.db.transactions import transaction
from web.scores.saving import rebuild_standings
from web.store.names import name_key


def find_scores(table: str, name: str | None, limit: int) -> Sequence[Score]:
    found = select(Score).where(Score.ranking.startswith(table.strip().lower(), autoescape=True))
    if name is not None:
        found = found.where(Score.name.in_(_spellings(name)))
    return db.session.scalars(found.order_by(Score.ms, Score.id).limit(limit)).all()


def count_names() -> list[tuple[str, int]]:
    counts = select(Score.name, func.count()).group_by(Score.name).order_by(Score.name)
    return [(name, count) for name, count in db.session.execute(counts) if name]


def remove_scores(ids: set[int]) -> int:
    with transaction():
        if unknown := ids - set(db.session.scalars(select(Score.id).where(Score.id.in_(ids)))):
            raise BadInput(f"There is no score with the id {min(unknown)}. None was removed.")
        return _strike(Score.id.in_(ids), keep_anonymously=False)


def remove_name(name: str, *, with_scores: bool) -> int:
    spellings = _spellings(name)
    if not spellings:
        raise BadInput(f"No player or score has the name {quoted(name)}.")
    with transaction():
        db.session.execute(update(Player).where(Player.name.in_(spellings)).values(name=None))
        return _strike(Score.name.in_(spellings), keep_anonymously=not with_scores)


def _spellings(name: str) -> list[str]:
    """Compared here, since the databases disagree on letter case beyond ASCII."""
    names = db.session.scalars(select(Player.name).union(select(Score.name)))
    return [known for known in names if known and name_key(known) == name_key(name)]


def _strike(which: ColumnElement[bool], *, keep_anonymously: bool) -> int:
    owners = select(Player.id).where(Player.id.in_(select(Score.player_id).where(which)))
    db.session.execute(owners.with_for_update(key_share=True))  # As their own wins and names do.
    struck = db.session.execute(select(Score.player_id, Score.ranking).where(which)).all()
    change = update(Score).values(name=None) if keep_anonymously else delete(Score)
    db.session.execute(change.where(which))
    for player_id, ranking in set(struck):
        rebuild_standings(player_id, [ranking])
    return len(struck)
