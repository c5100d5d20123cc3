"""What happens to a player's races when they delete their data, or merge with another player.

Both functions run in the transaction that deletes or merges, before it changes any game.
"""

from sqlalchemy import delete, select

from models import Race, RaceMember, db
from web.database import game_clock
from web.queries.races import involves_players, list_members
from web.races.round_results import store_finished_rounds
from web.races.rounds import finish_if_all_cleared, finish_round
from web.races.standings import build_finished_tables, sum_points


def leave_races(player: str) -> None:
    """Take a player out of every race, and end those that they host."""
    for race in _prepare_races_of(player):
        db.session.execute(delete(RaceMember).filter_by(race_code=race.code, player_id=player))
        if race.host_id == player:
            race.host_id = None
            if race.rounds:
                finish_round(race)
        else:
            finish_if_all_cleared(race)


def merge_memberships(both: tuple[str, str]) -> None:
    """Where both players are members, keep the one with more points, or else the first to join.

    Tries belong to a player, so in a running round the member who is kept gets the tries of both.
    """
    for race in _prepare_races_of(*both):
        theirs = [member for member in list_members(race) if member.player_id in both]
        if len(theirs) == len(both):
            points = sum_points(build_finished_tables(race, game_clock.read()))
            first, second = theirs
            db.session.delete(first if points[second.id] > points[first.id] else second)


def _prepare_races_of(*players: str) -> list[Race]:
    """Lock and return the races that the players host or have joined, and store their results."""
    theirs = select(Race).where(involves_players(*players)).order_by(Race.code)
    locking = theirs.with_for_update(key_share=True).execution_options(populate_existing=True)
    races = list(db.session.scalars(locking))
    for race in races:
        store_finished_rounds(race)
        race.revision += 1
    return races
