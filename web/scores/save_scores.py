"""Writes scores, and keeps the standings in step with them. Call these inside a transaction."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, Delete, Update, delete, func, select

from game.rankings import level_ranking
from game.sources import Ranking, Unranked
from models import GameRecord, Player, Score, Standing, db
from web.clock import now
from web.queries.player_names import name_key
from web.queries.players import lock_current_player
from web.scores.periods import ALL_TIME, period_keys, period_starts

NOTABLE_PLACES = 10


def daily_ranking(day: str) -> str:
    return f"daily/{day}"


def programs_ranking(ranking: str) -> str:
    """Return the key of the list of programs' wins that is shown under a leaderboard."""
    return f"{ranking}/programs"


def save_score(record: GameRecord) -> None:
    """Add a win's score, and make it the standing of each period in which it is the best."""
    player = lock_current_player()
    is_daily = record.source.rules.ranking is Ranking.OF_DAY
    score = Score(
        game_id=record.id,
        player_id=player.id,
        name=player.name,
        ranking=daily_ranking(str(record.day)) if is_daily else level_ranking(record.settings),
        ms=record.clock_ms,
        bbbv=record.bbbv,
        won_at=record.updated_at,
        is_program=record.unranked is Unranked.PROGRAM,
    )
    db.session.add(score)
    db.session.flush()
    if player.is_blocked:
        return
    for period in period_keys(score.won_at).values():
        best = find_standing(score, _table(score), period)
        if best is None:
            db.session.add(_standing(score, period))
        elif score.ms < best.ms:
            best.ms, best.score_id = score.ms, score.id
    standing = select(Standing.score_id).filter_by(ranking=_table(score), period=ALL_TIME)
    top = standing.order_by(Standing.ms, Standing.score_id).limit(NOTABLE_PLACES)
    score.is_notable = score.id in db.session.scalars(top).all()


def find_standing(score: Score, ranking: str, period: str) -> Standing | None:
    """Return the best standing that the score's player has under the score's name."""
    own = select(Standing).filter_by(player_id=score.player_id, ranking=ranking, period=period)
    key = name_key(score.name)
    same = (row for row in db.session.scalars(own) if key in (row.name_key, name_key(row.name_key)))
    return min(same, key=lambda row: (row.ms, row.score_id), default=None)


def change_scores(change: Update | Delete, *chosen: ColumnElement[bool]) -> dict[int, str]:
    """Update or delete scores and rebuild their standings. Return their players by score id."""
    owners = select(Player.id).where(Player.id.in_(select(Score.player_id).where(*chosen)))
    db.session.execute(owners.order_by(Player.id).with_for_update(key_share=True))
    returning = change.where(*chosen).returning(Score.id, Score.player_id, Score.ranking)
    changed = db.session.execute(returning).all()
    rankings = {score.ranking for score in changed}
    for owner in {score.player_id for score in changed}:
        rebuild_standings(owner, rankings)
    return {score.id: score.player_id for score in changed}


def rebuild_standings(player_id: str, rankings: Collection[str] | None = None) -> None:
    """Recompute a locked player's standings for the current periods, on some or all rankings."""
    stale = delete(Standing).filter_by(player_id=player_id)
    shown = select(Score).filter_by(player_id=player_id, hidden_by=None)
    if rankings is not None:
        stale = stale.where(Standing.ranking.in_([*rankings, *map(programs_ranking, rankings)]))
        shown = shown.where(Score.ranking.in_(rankings))
    db.session.execute(stale)
    if db.session.scalar(select(Player.is_blocked).filter_by(id=player_id)):
        return
    for period, start in period_starts(now()).items():
        place = func.row_number().over(
            partition_by=(Score.name, Score.ranking, Score.is_program),
            order_by=(Score.ms, Score.id),
        )
        within = shown.where(Score.won_at >= start)
        placed = within.with_only_columns(Score.id, place.label("place")).subquery()
        bests = select(Score).join(placed, placed.c.id == Score.id).where(placed.c.place == 1)
        # Spellings of one name share a key in `by_name`, where the quickest is written last.
        slowest_first = db.session.scalars(bests.order_by(Score.ms.desc(), Score.id.desc()))
        by_name = {(_table(score), name_key(score.name)): score for score in slowest_first}
        db.session.add_all(_standing(score, period) for score in by_name.values())


def _table(score: Score) -> str:
    return programs_ranking(score.ranking) if score.is_program else score.ranking


def _standing(score: Score, period: str) -> Standing:
    return Standing(
        player_id=score.player_id,
        ranking=_table(score),
        period=period,
        name_key=name_key(score.name),
        ms=score.ms,
        score_id=score.id,
    )
