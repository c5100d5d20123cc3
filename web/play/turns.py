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
from web.core.db.transactions import transaction
from web.play.dealer import deal_for
from web.play.forms import Batch
from web.scores.judging import is_too_fast
from web.scores.saving import save_score
from web.store import batches
from web.store.players import lock_player

MOST_GAME_MOVES = 50_000
"""A replay plays the whole log in one request, which takes about a second for this many."""

game_won = Namespace().signal("game-won")
"""Sent with the game's record once its win is committed, and again if the batch is repeated."""


@dataclass(frozen=True)
class Turn:
    """A game after a request, and what its sender hasn't seen yet."""

    record: GameRecord
    view: View
    outcomes: list[Outcome]
    is_stale: bool
    """Whether the sender may have missed more than these outcomes."""
    news: str = ""
    """What to announce when there are no outcomes."""

    @property
    def span(self) -> tuple[int, int]:
        """A page that has seen from the first to the second number of moves can apply this turn."""
        return 0 if self.is_stale else self.view.moves - len(self.outcomes), self.view.moves

    @classmethod
    def catching_up(cls, record: GameRecord, news: str = "") -> "Turn":
        return cls(record, record.load().view(), [], is_stale=True, news=news)


def take_turn(lock_game: Callable[[], GameRecord], batch: Batch) -> Turn:
    """Play a batch in the game that `lock_game` gives, dealing first if it needs a layout."""
    dealt: dict[Cell, Layout] = {}
    while True:
        try:
            with transaction():
                record = lock_game()
                settings = record.settings
                turn = _play(record, batch, dealt)
            if turn.view.state is State.WON:
                game_won.send(record)
            return turn
        except NeedsLayout as need:
            # Nothing was saved, and no lock is held now. Another tab may move meanwhile, so the
            # layout is used only if the game still needs one for this cell.
            dealt[need.cell] = deal_for(settings, need.cell)


def _play(record: GameRecord, batch: Batch, dealt: dict[Cell, Layout]) -> Turn:
    game, before = record.load(), record.moves
    unplayed = _not_yet_played(record, batch)
    # All that can refuse a batch comes before any is played, or the time until then would tell.
    for each in unplayed:
        for move in each.moves:
            game.grid.cell(move.x, move.y)
    outcomes = [outcome for each in unplayed for outcome in _play_once(record, game, each, dealt)]
    if outcomes:
        if game.state is State.WON:
            _save_win(record)
        elif game.state is State.LOST:
            record.name = lock_player().name
    was_ignored = not outcomes and any(each.moves for each in batch.in_order)
    # With earlier batches out, being behind is usual: their own answers bring the rest.
    is_behind = not batch.earlier and batch.since not in (None, before)
    return Turn(record, game.view(), outcomes, was_ignored or is_behind)


def _save_win(record: GameRecord) -> None:
    is_ranked = not record.unranked
    is_contest = is_ranked or record.source.rules.is_timed
    if is_contest and current_app.config["FAIR_PLAY"] and is_too_fast(record):
        record.unranked = Unranked.PROGRAM
    if not is_ranked:
        record.name = lock_player().name
    if is_ranked:
        save_score(record)


def _not_yet_played(record: GameRecord, batch: Batch) -> tuple[Batch, ...]:
    """Those after the last one in the log. An earlier one that isn't there was refused."""
    if not batch.earlier:
        return (batch,)
    logged = batches.logged_among(record, [each.id for each in batch.in_order])
    places = (place for place, each in enumerate(batch.in_order, 1) if each.id in logged)
    return batch.in_order[max(places, default=0) :]


def _play_once(
    record: GameRecord, game: Game, batch: Batch, dealt: dict[Cell, Layout]
) -> list[Outcome]:
    if not batch.moves or game.state.is_over:
        return []
    # Asked before any move is tried: the time that trying takes would tell mines from safe cells.
    if not batches.log(record, batch.id, batch.moves):
        return []
    if record.is_past_deadline:
        raise NotAllowed(msg("The round is over, so this move was not played."))
    # A game that an earlier release let grow past the limit may still be finished.
    if game.moves <= MOST_GAME_MOVES < game.moves + len(batch.moves):
        raise NotAllowed(
            msg("A game can have at most %(most)s moves. Start a new one.", most=MOST_GAME_MOVES)
        )
    outcomes = game.play_all(batch.moves, dealt)
    if len(outcomes) < len(batch.moves):
        batches.correct(record, batch.id, [outcome.move for outcome in outcomes])
    if outcomes:
        record.store(game, record.loaded_at)
    return outcomes
