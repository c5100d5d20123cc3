"""Plays the moves of one request: lock the game, log the moves, apply them and save.

The page sends its moves in batches, and resends a batch until it gets an answer. Each batch has an
id, which is logged with it, so that it is played only once.
"""

from collections.abc import Callable
from dataclasses import dataclass

from blinker import Namespace
from flask import current_app

from game.errors import NotAllowed
from game.grid import Cell
from game.layout import Layout
from game.messages import msg
from game.rules import Game, NeedsLayout, Outcome
from game.sources import Unranked
from game.view import State, View
from models import GameRecord
from web.database.transactions import transaction
from web.play.dealer import deal_layout
from web.play.forms import Batch
from web.queries import move_log
from web.queries.players import lock_current_player
from web.scores.bot_check import is_too_fast
from web.scores.save_scores import save_score

MAX_GAME_MOVES = 50_000
"""A replay plays the whole log in one request, which takes about a second at this many moves."""

game_won = Namespace().signal("game-won")
"""This signal is sent with the game's record after a win is committed, and again on a resend."""


@dataclass(frozen=True)
class GameUpdate:
    """A game's state after a request, with the changes that the page must be sent."""

    record: GameRecord
    view: View
    outcomes: list[Outcome]
    is_stale: bool
    """If true, the page may have missed other moves too, so it is sent the whole board."""
    announcement: str = ""
    """A screen reader is given this text when there are no outcomes to describe."""

    @property
    def headers(self) -> dict[str, str]:
        """Return the span of moves that this covers, so the page can apply responses in order."""
        first = 0 if self.is_stale else self.view.moves - len(self.outcomes)
        return {"Moves-Span": f"{first}-{self.view.moves}"}

    @classmethod
    def whole_board(cls, record: GameRecord, announcement: str = "") -> "GameUpdate":
        return cls(record, record.load().view(), [], is_stale=True, announcement=announcement)


def apply_batch(lock_game: Callable[[], GameRecord], batch: Batch) -> GameUpdate:
    """Play a batch in the game that `lock_game` locks and returns, in one transaction."""
    dealt: dict[Cell, Layout] = {}
    while True:
        try:
            with transaction():
                record = lock_game()
                game, settings, moves_before = record.load(), record.settings, record.moves
                outcomes: list[Outcome] = []
                for each in _unplayed_batches(record, batch):
                    outcomes += _log_and_play(record, game, each, dealt)
                if outcomes and game.state.is_over:
                    _save_result(record)
            break
        except NeedsLayout as need:
            # The first reveal needs mines. Dealing them can be slow, so it happens here, after the
            # rollback has released the lock. Then the loop plays the batch again.
            dealt[need.cell] = deal_layout(settings, need.cell)
    if game.state is State.WON:
        game_won.send(record)
    was_ignored = not outcomes and any(each.moves for each in batch.in_order)
    # A page with earlier batches in flight is not behind, since their responses will reach it.
    is_behind = not batch.earlier and batch.since not in (None, moves_before)
    return GameUpdate(record, game.view(), outcomes, is_stale=was_ignored or is_behind)


def _unplayed_batches(record: GameRecord, batch: Batch) -> tuple[Batch, ...]:
    """Return the request's batches that come after the last one in the game's log."""
    unplayed = batch.in_order
    if batch.earlier:
        logged = move_log.find_logged_ids(record, [each.id for each in unplayed])
        # An unlogged batch that comes before a logged one was refused, so it is skipped too.
        places = (place for place, each in enumerate(unplayed, 1) if each.id in logged)
        unplayed = unplayed[max(places, default=0) :]
    for each in unplayed:
        for move in each.moves:
            record.settings.grid.cell(move.x, move.y)  # This raises if the move is off the board.
    return unplayed


def _log_and_play(
    record: GameRecord, game: Game, batch: Batch, dealt: dict[Cell, Layout]
) -> list[Outcome]:
    """Log one batch, apply its moves and update the game's row. Skip a batch that is a resend."""
    if game.state.is_over or not batch.moves:
        return []
    # A resend is caught before its moves are tried, or the response time could betray a mine.
    if not move_log.add_batch(record, batch.id, batch.moves):
        return []
    if record.is_past_deadline:
        raise NotAllowed(msg("The round is over, so this move was not played."))
    # A stored game that is already over the limit can still be finished.
    if game.moves <= MAX_GAME_MOVES < game.moves + len(batch.moves):
        raise NotAllowed(
            msg("A game can have at most %(most)s moves. Start a new one.", most=MAX_GAME_MOVES)
        )
    outcomes = game.play_all(batch.moves, dealt)
    if len(outcomes) < len(batch.moves):
        move_log.trim_batch(record, batch.id, [outcome.move for outcome in outcomes])
    if outcomes:
        record.store(game, record.loaded_at)
    return outcomes


def _save_result(record: GameRecord) -> None:
    """Save a score for a ranked win. For any other finished game, store the player's name."""
    is_won = record.state is State.WON
    is_ranked = is_won and not record.unranked
    is_contest = is_ranked or (is_won and record.source.rules.has_deadline)
    if is_contest and current_app.config["FAIR_PLAY"] and is_too_fast(record):
        record.unranked = Unranked.PROGRAM
    if is_ranked:
        save_score(record)
    else:
        record.name = lock_current_player().name
