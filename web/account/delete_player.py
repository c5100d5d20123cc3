import time

from sqlalchemy import delete, select

from game.sources import Source
from models import GameRecord, Player, Score, Standing, db
from web.database.transactions import transaction
from web.identity import check_player_unchanged, player_id
from web.queries.players import before_delete, lock_players_and_games

GAMES_PER_BATCH = 500
PAUSE_SECONDS = 0.1


def delete_player() -> None:
    # SQLite has one write lock, and deleting 20,000 games at once would hold it for seconds.
    while db.engine.name == "sqlite" and _delete_some_games() == GAMES_PER_BATCH:
        time.sleep(PAUSE_SECONDS)
    with transaction():
        lock_players_and_games(player_id())
        check_player_unchanged()  # A merge may just have moved everything to another player.
        before_delete.send(player_id())
        # Foreign keys delete the rest.
        db.session.execute(delete(Player).filter_by(id=player_id()))


def _delete_some_games() -> int:
    """Delete games that no race or high-score table shows, and return how many."""
    in_tables = select(Score.game_id).join(Standing).where(Standing.player_id == player_id())
    own = select(GameRecord.id).filter_by(player_id=player_id())
    spare = own.where(GameRecord.source != Source.RACE, GameRecord.id.not_in(in_tables))
    some = delete(GameRecord).where(GameRecord.id.in_(spare.limit(GAMES_PER_BATCH)))
    with transaction():
        return db.session.connection().execute(some).rowcount
