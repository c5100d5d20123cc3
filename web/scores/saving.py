"""Writing scores, and keeping the standings true to them. Callers hold a transaction."""

from collections.abc import Iterable

from sqlalchemy import delete, or_, select

from game.levels import Settings
from game.sources import Ranking
from models import GameRecord, Player, Score, Standing, db
from web.core.clock import now
from web.scores.periods import period_keys
from web.store.names import name_key
from web.store.players import lock_player


def ranking_of(settings: Settings) -> str:
    dealing = "no-guess" if settings.no_guess else "random"
    return f"{settings.level}/{settings.variant.name}/{dealing}"


def daily_ranking(day: str) -> str:
    return f"daily/{day}"


def save_score(record: GameRecord) -> None:
    player = lock_player()
    score = Score(
        game_id=record.id,
        player_id=player.id,
        name=player.name,
        ranking=_ranking_entered(record),
        ms=record.clock_ms,
        bbbv=record.bbbv,
        won_at=record.updated_at,
    )
    db.session.add(score)
    db.session.flush()
    for period in period_keys(score.won_at).values():
        best = db.session.get(Standing, (player.id, score.ranking, period, name_key(score.name)))
        if best is None:
            db.session.add(_standing(score, period))
        elif score.ms < best.ms:
            best.ms, best.score_id = score.ms, score.id


def rename(player: Player, name: str, game_id: str) -> None:
    """Name later scores, the win in `game_id`, and anonymous scores.

    Other scores keep their name, since they may be those of someone who shares the browser.
    """
    player.name = name
    renamed = db.session.scalars(
        select(Score).where(
            Score.player_id == player.id, or_(Score.name.is_(None), Score.game_id == game_id)
        )
    ).all()
    for score in renamed:
        score.name = name
    rebuild_standings(player.id, {score.ranking for score in renamed})


def rebuild_standings(player_id: str, rankings: Iterable[str]) -> None:
    """Work out a player's standings in some tables afresh, for the periods still running."""
    running = set(period_keys(now()).values())
    for ranking in rankings:
        db.session.execute(delete(Standing).filter_by(player_id=player_id, ranking=ranking))
        scores = select(Score).filter_by(player_id=player_id, ranking=ranking)
        best: dict[tuple[str, str], Score] = {}
        for score in db.session.scalars(scores.order_by(Score.ms, Score.id)):
            for period in running.intersection(period_keys(score.won_at).values()):
                best.setdefault((period, name_key(score.name)), score)
        db.session.add_all(_standing(score, period) for (period, _), score in best.items())


def _ranking_entered(record: GameRecord) -> str:
    if record.source.rules.ranking is Ranking.OF_DAY:
        return daily_ranking(str(record.day))
    return ranking_of(record.settings)


def _standing(score: Score, period: str) -> Standing:
    return Standing(
        player_id=score.player_id,
        ranking=score.ranking,
        period=period,
        name_key=name_key(score.name),
        ms=score.ms,
        score_id=score.id,
    )
