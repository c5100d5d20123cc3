"""The queries on races that moderation and account changes need too."""

from itertools import count

from sqlalchemy import ColumnElement, select, update

from game.races import KEPT_DAYS
from models import Race, RaceMember, db
from web.clock import DAY_MS, now
from web.queries.player_names import is_same_name, name_key


def expiry_cutoff() -> int:
    return now() - KEPT_DAYS * DAY_MS


def involves_players(*players: str) -> ColumnElement[bool]:
    joined = select(RaceMember.race_code).where(RaceMember.player_id.in_(players))
    return Race.code.in_(joined.union(select(Race.code).where(Race.host_id.in_(players))))


def list_members(race: Race) -> list[RaceMember]:
    members = select(RaceMember).filter_by(race_code=race.code)
    return list(db.session.scalars(members.order_by(RaceMember.joined_at, RaceMember.id)))


def rename_member(member_id: str, old: str, new: str | None = None) -> str | None:
    """Rename a member and return the new name, or None if it is taken or `old` is out of date.

    If `new` is None, the member gets a number such as "#1", which needs no translation.
    """
    its_race = select(RaceMember.race_code).filter_by(id=member_id).scalar_subquery()
    locking = update(Race).where(Race.code == its_race).values(revision=Race.revision + 1)
    code = db.session.scalar(locking.returning(Race.code))
    taken = set(db.session.scalars(select(RaceMember.name).filter_by(race_code=code)))

    def is_free(name: str) -> bool:
        return not any(is_same_name(name, each) for each in taken)

    name = new or next(filter(is_free, (f"#{number}" for number in count(1))))
    if not is_free(name):
        return None
    same = update(RaceMember).filter_by(id=member_id, name=old)
    changed = db.session.connection().execute(same.values(name=name, name_key=name_key(name)))
    return name if changed.rowcount else None
