"""Finding and removing scores and names."""

import time
from collections.abc import Sequence

from sqlalchemy import func, select, update

from game.errors import BadInput, quoted
from models import GameRecord, Player, RaceMember, Score, db
from web.core.db.transactions import transaction
from web.scores.saving import delete_scores, rename_scores, some_scores
from web.store.game_names import names_on_games, rename_some_games
from web.store.names import name_key
from web.store.players import locked
from web.store.races import member_names, replace_name


def find_scores(table: str, name: str | None, limit: int) -> Sequence[Score]:
    found = select(Score).where(Score.ranking.startswith(table.strip().lower(), autoescape=True))
    if name is not None:
        found = found.where(Score.name.in_(_spellings(name)))
    return db.session.scalars(found.order_by(Score.ms, Score.id).limit(limit)).all()


def count_names() -> list[tuple[str, int]]:
    counts = select(Score.name, func.count()).group_by(Score.name).order_by(Score.name)
    return [(name, count) for name, count in db.session.execute(counts) if name]


def remove_scores(ids: set[int]) -> int:
    chosen = select(Score).where(Score.id.in_(ids))
    with transaction():
        owners = chosen.with_only_columns(Score.player_id).distinct().order_by(Score.player_id)
        for owner in db.session.scalars(owners).all():
            locked(owner)
        scores = db.session.scalars(chosen).all()
        if unknown := ids - {score.id for score in scores}:
            raise BadInput(f"There is no score with the id {min(unknown)}. None was removed.")
        for score in scores:
            delete_scores([score])
    return len(scores)


def remove_name(name: str, *, with_scores: bool) -> int:
    """In short steps. If it is interrupted, running it again does the rest."""
    spellings = _spellings(name)
    members = db.session.execute(member_names(RaceMember.name_key == name_key(name))).all()
    if not (name and (spellings or members)):
        raise BadInput(f"No player or score has the name {quoted(name)}.")
    for member_id, _, as_typed in members:
        with transaction():
            replace_name(member_id, as_typed)
    for column in (Player.name, Player.naming):
        for owner in db.session.scalars(select(Player.id).where(column.in_(spellings))).all():
            with transaction():
                still = update(Player).where(Player.id == owner, column.in_(spellings))
                db.session.execute(still.values({column: None}))
    named = select(Score.player_id, Score.name).where(Score.name.in_(spellings)).distinct()
    count = 0
    for owner, spelling in db.session.execute(named).all():
        while struck := _strike_some(owner, spelling, keep_anonymously=not with_scores):
            count += struck
    on_games = names_on_games().where(GameRecord.name.in_(spellings))
    while bearers := db.session.execute(on_games).all():
        for owner, spelling in bearers:
            with transaction():
                locked(owner)
                rename_some_games(owner, str(spelling), None)
    return count


def _spellings(name: str) -> list[str]:
    """Compared here, since the databases disagree on letter case beyond ASCII."""
    on_games = names_on_games().with_only_columns(GameRecord.name)
    others = select(Player.naming), select(Score.name), on_games
    names = db.session.scalars(select(Player.name).union(*others))
    return [known for known in names if known and name_key(known) == name_key(name)]


def _strike_some(owner: str, name: str | None, *, keep_anonymously: bool) -> int:
    start = time.monotonic()
    with transaction():
        scores = some_scores(owner, name) if locked(owner) else []
        if scores and keep_anonymously:
            rename_scores(scores, None)
        elif scores:
            delete_scores(scores)
    time.sleep(time.monotonic() - start)  # Leaves the server's writers half of the time.
    return len(scores)
