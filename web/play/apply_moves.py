"""Playing a batch of moves: load, apply and save, in one transaction."""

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
"""A replay plays the whole log in one request, which takes about a second for this many."""

game_won = Namespace().signal("game-won")
"""Sent with the game's record once its win is committed, and again if the batch is repeated."""


@dataclass(frozen=True)
class GameUpdate:
    """A game after a request, and what its sender hasn't seen yet."""

    record: GameRecord
    view: View
    outcomes: list[Outcome]
    is_stale: bool
    """Whether the sender may have missed more than these outcomes."""
    announcement: str = ""
    """What to announce when there are no outcomes."""

    @property
    def headers(self) -> dict[str, str]:
        """The range of move counts from which a page can apply this update."""
        first = 0 if self.is_stale else self.view.moves - len(self.outcomes)
        return {"Moves-Span": f"{first}-{self.view.moves}"}

    @classmethod
    def whole_board(cls, record: GameRecord, announcement: str = "") -> "GameUpdate":
        return cls(record, record.load().view(), [], is_stale=True, announcement=announcement)


def apply_batch(lock_game: Callable[[], GameRecord], batch: Batch) -> GameUpdate:
    """Play a batch in the game that `lock_game` returns, dealing first if it needs a layout."""
    dealt: dict[Cell, Layout] = {}
    while True:
        try:
            with transaction():
                record = lock_game()
                game, settings, moves_before = record.load(), record.settings, record.moves
                outcomes: list[Outcome] = []
                for each in _unplayed_batches(record, batch):
                    if game.state.is_over or not each.moves:
                        continue
                    # Logging finds a repeated batch before any move is tried, because the time
                    # that trying takes would tell mines from safe cells.
                    if move_log.add_batch(record, each.id, each.moves):
                        outcomes += _play(record, game, each, dealt)
                if outcomes and game.state.is_over:
                    _save_result(record)
            break
        except NeedsLayout as need:
            # Nothing was saved, and no lock is held now. Another tab may move meanwhile, so the
            # layout is used only if the game still needs one for this cell.
            dealt[need.cell] = deal_layout(settings, need.cell)
    if game.state is State.WON:
        game_won.send(record)
    was_ignored = not outcomes and any(each.moves for each in batch.in_order)
    # With earlier batches out, being behind is usual: their own answers bring the rest.
    is_behind = not batch.earlier and batch.since not in (None, moves_before)
    return GameUpdate(record, game.view(), outcomes, is_stale=was_ignored or is_behind)


def _unplayed_batches(record: GameRecord, batch: Batch) -> tuple[Batch, ...]:
    """Return those after the last one in the log. An earlier one that isn't there was refused.

    A move that is off the board refuses them all, before any has been played.
    """
    unplayed = batch.in_order
    if batch.earlier:
        logged = move_log.find_logged_ids(record, [each.id for each in unplayed])
        places = (place for place, each in enumerate(unplayed, 1) if each.id in logged)
        unplayed = unplayed[max(places, default=0) :]
    for each in unplayed:
        for move in each.moves:
            record.settings.grid.cell(move.x, move.y)
    return unplayed


def _play(record: GameRecord, game: Game, batch: Batch, dealt: dict[Cell, Layout]) -> list[Outcome]:
    """Apply a logged batch's moves, and put the new state in the game's row."""
    if record.is_past_deadline:
        raise NotAllowed(msg("The round is over, so this move was not played."))
    # A game that an earlier release let grow past the limit may still be finished.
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
    """Give a ranked win its score, and any other finished game its player's name."""
    is_won = record.state is State.WON
    is_ranked = is_won and not record.unranked
    is_contest = is_ranked or (is_won and record.source.rules.has_deadline)
    if is_contest and current_app.config["FAIR_PLAY"] and is_too_fast(record):
        record.unranked = Unranked.PROGRAM
    if is_ranked:
        save_score(record)
    else:
        record.name = lock_current_player().name
