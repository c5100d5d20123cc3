"""Writes scores, and keeps the standings in step with them. Call these inside a transaction."""

from collections import Counter
from collections.abc import Collection, Iterator
from math import inf
from typing import Any

from sqlalchemy import ColumnElement, Delete, Update, bindparam, delete, func, select, tuple_

from game.rankings import level_ranking
from game.sources import Ranking, Unranked
from models import GameRecord, Player, Score, Standing, db
from web.clock import now
from web.queries.player_names import name_key
from web.queries.players import lock_current_player
from web.scores.measures import MEASURES, TIME
from web.scores.periods import ALL_TIME, period_starts
from web.scores.streaks import find_streak_id, list_streak

NOTABLE_PLACES = 10

_OWN_STANDINGS = select(Standing).where(
    Standing.player_id == bindparam("player_id"),
    Standing.ranking == bindparam("ranking"),
    Standing.period.in_(bindparam("periods", expanding=True)),
)
_AHEAD = select(Standing.score_id).where(
    Standing.ranking == bindparam("ranking"),
    Standing.period == bindparam("period"),
    Standing.measure == bindparam("measure"),
    tuple_(Standing.sort_key, Standing.score_id) < tuple_(bindparam("key"), bindparam("score")),
)
_COUNT_AHEAD = select(func.count()).select_from(_AHEAD.limit(bindparam("most")).subquery())


def daily_ranking(day: str) -> str:
    return f"daily/{day}"


def programs_ranking(ranking: str) -> str:
    """Return the key of the list of programs' wins that is shown under a leaderboard."""
    return f"{ranking}/programs"


def save_score(record: GameRecord) -> None:
    """Add a win's score, and make it a standing wherever it is its player's and name's best."""
    player = lock_current_player()
    is_daily = record.source.rules.ranking is Ranking.OF_DAY
    score = Score(
        game_id=record.id,
        player_id=player.id,
        name=player.name,
        ranking=daily_ranking(str(record.day)) if is_daily else level_ranking(record.settings),
        ms=record.clock_ms,
        bbbv=record.bbbv,
        moves=record.moves - record.turned_flags,
        has_flagged=record.has_flagged,
        streak_id=find_streak_id(record),
        won_at=record.updated_at,
        is_program=record.unranked is Unranked.PROGRAM,
    )
    db.session.add(score)
    db.session.flush()
    if player.is_blocked:
        return
    starts, key = period_starts(score.won_at), name_key(score.name)
    bests = find_standings(score, _table(score), starts)
    streak = [won_at for name, won_at in list_streak(score) if name_key(name) == key]
    new_bests = []
    for period, start in starts.items():
        for measure, sort_key in _list_sort_keys(score, sum(at >= start for at in streak)):
            best = bests.get((period, measure))
            if best is None:
                db.session.add(_standing(score, period, measure, sort_key))
            elif sort_key < best.sort_key:
                best.sort_key, best.score_id = sort_key, score.id
            else:
                continue
            if period == ALL_TIME:
                new_bests.append((measure, sort_key))
    score.is_notable = any(
        count_ahead((_table(score), ALL_TIME, measure), sort_key, score.id, NOTABLE_PLACES)
        < NOTABLE_PLACES
        for measure, sort_key in new_bests
    )


def find_standings(
    score: Score, ranking: str, periods: Collection[str]
) -> dict[tuple[str, str], Standing]:
    """Return the standings of the score's player under its name, by period and measure."""
    own = {"player_id": score.player_id, "ranking": ranking, "periods": list(periods)}
    rows = db.session.scalars(_OWN_STANDINGS, own)
    same = (row for row in rows if has_name(row, score.name))
    worst_first = sorted(same, key=lambda row: (row.sort_key, row.score_id), reverse=True)
    return {(row.period, row.measure): row for row in worst_first}


def has_name(standing: Standing, name: str | None) -> bool:
    return name_key(name) in (standing.name_key, name_key(standing.name_key))


def count_ahead(table: tuple[str, str, str], sort_key: float, score_id: int, most: int) -> int:
    """Count up to `most` standings ahead of a score, in a ranking, period and measure."""
    place = dict(zip(("ranking", "period", "measure"), table, strict=True))
    parameters = {**place, "key": float(sort_key), "score": score_id, "most": most}
    return db.session.connection().scalars(_COUNT_AHEAD, parameters).one()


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
    shown = select(Score.__table__).filter_by(player_id=player_id, hidden_by=None)
    if rankings is not None:
        stale = stale.where(Standing.ranking.in_([*rankings, *map(programs_ranking, rankings)]))
        shown = shown.where(Score.ranking.in_(rankings))
    db.session.execute(stale)
    if db.session.scalar(select(Player.is_blocked).filter_by(id=player_id)):
        return
    bests: dict[tuple[str, str, str, str], tuple[float, Any]] = {}
    streaks, starts = Counter[tuple[str, ...]](), period_starts(now()).items()
    for score in db.session.execute(shown.order_by(Score.id)):
        table, key = _table(score), name_key(score.name)
        for period in (period for period, start in starts if score.won_at >= start):
            streaks[streak := (table, key, period, score.streak_id)] += 1
            for measure, sort_key in _list_sort_keys(score, streaks[streak]):
                if sort_key < bests.get(place := (table, key, period, measure), (inf,))[0]:
                    bests[place] = sort_key, score
    for (_, _, period, measure), (sort_key, score) in bests.items():
        db.session.add(_standing(score, period, measure, sort_key))


def _list_sort_keys(score: Any, streak: int) -> Iterator[tuple[str, float]]:
    """Yield each measure that ranks the score, with its key. A daily board is ranked by time."""
    for measure in [TIME] if score.ranking.startswith(daily_ranking("")) else MEASURES.values():
        if (figure := measure.figure(score, streak)) is not None:
            yield measure.name, measure.sign * figure


def _table(score: Any) -> str:
    return programs_ranking(score.ranking) if score.is_program else str(score.ranking)


def _standing(score: Any, period: str, measure: str, sort_key: float) -> Standing:
    return Standing(
        player_id=score.player_id,
        ranking=_table(score),
        period=period,
        measure=measure,
        name_key=name_key(score.name),
        sort_key=sort_key,
        score_id=score.id,
    )
