"""What the operator looks at: new scores and names, and any that are searched for."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Select, select, update

from models import IS_NOTABLE, Player, Score, db
from web.core.db.transactions import transaction
from web.operating.actions import Kind, find_score, in_force, locked_score
from web.store.blocked_names import block_key

MOST_SPELLINGS = 500
PLAYERS_PASSED_AT_ONCE = 50
_SCORES = select(Score)


@dataclass(frozen=True)
class Found:
    score: Score
    blocked_by: int | None
    """The id of the action that blocked its player."""


def notable_scores(limit: int, skip: int) -> list[Found]:
    return _found(_SCORES.where(IS_NOTABLE).order_by(Score.id.desc()).limit(limit).offset(skip))


def new_names(limit: int, skip: int) -> Sequence[Player]:
    named = select(Player).where(Player.named_at.is_not(None), Player.name.is_not(None))
    newest = named.order_by(Player.named_at.desc()).limit(limit).offset(skip)
    return db.session.scalars(newest).all()


def names_like(text: str) -> list[str]:
    """Those that hold the text, however it is cased, spaced or accented. Shortest first."""
    wanted = block_key(text)
    names = db.session.scalars(select(Player.name).union(select(Score.name)))
    keys = ((block_key(name), name) for name in names if name)
    like = sorted((len(key), key, name) for key, name in keys if wanted in key)
    return [name for *_, name in like[:MOST_SPELLINGS]]


def search_scores(
    table: str, names: list[str] | None, player_of: int | None, limit: int, skip: int
) -> list[Found]:
    """Quickest first. `table` is the start of a table's name, and `player_of` a score's id."""
    found = _SCORES.where(Score.ranking.startswith(table, autoescape=True))
    if names is not None:
        found = found.where(Score.name.in_(names))
    if player_of:
        found = found.filter_by(player_id=find_score(player_of).player_id)
    return _found(found.order_by(Score.ms, Score.id).limit(limit).offset(skip))


def one_score(score_id: int) -> list[Found]:
    return _found(_SCORES.filter_by(id=find_score(score_id).id))


def pass_score(score_id: int) -> None:
    """It needs no further look."""
    with transaction():
        locked_score(score_id).is_notable = False


def pass_name(name: str) -> None:
    """It needs no further look, whoever has newly chosen it."""
    if "\0" in name:
        return
    named = select(Player.id).where(Player.named_at.is_not(None), Player.name == name)
    for owner in db.session.scalars(named.limit(PLAYERS_PASSED_AT_ONCE)).all():
        with transaction():
            db.session.execute(update(Player).filter_by(id=owner, name=name).values(named_at=None))


def _found(scores: Select[Score]) -> list[Found]:
    rows = db.session.scalars(scores.execution_options(populate_existing=True)).all()
    theirs = select(Player.id).where(Player.id.in_({score.player_id for score in rows}))
    blocks = {
        owner: action.id
        for owner in db.session.scalars(theirs.where(Player.is_blocked)).all()
        for action in in_force(owner, Kind.BLOCK_PLAYER)
    }
    return [Found(score, blocks.get(score.player_id)) for score in rows]
