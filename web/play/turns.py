"""Playing a batch of moves: load, apply and save, in one transaction."""

from collections.abc import Callable
from dataclasses import dataclass

from game.grid import Cell
from game.layout import Layout
from game.rules import NeedsLayout, Outcome
from game.view import State, View
from models import GameRecord
from web.core.db.transactions import transaction
from web.play.dealer import deal_for
from web.play.forms import Batch
from web.scores.saving import save_score
from web.store import batches
from web.store.costs import charge_for_batch
from web.store.games import save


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
                return _play(record, batch, dealt)
        except NeedsLayout as need:
            # Nothing was saved, and no lock is held now. Another tab may move meanwhile, so the
            # layout is used only if the game still needs one for this cell.
            dealt[need.cell] = deal_for(settings, need.cell)


def _play(record: GameRecord, batch: Batch, dealt: dict[Cell, Layout]) -> Turn:
    game, before = record.load(), record.moves
    if not batch.moves or game.state.is_over:
        game.play_all(batch.moves)  # Plays nothing, but refuses a move that is off the board.
        return Turn(record, game.view(), [], bool(batch.moves) or batch.since not in (None, before))
    # Asked before any move is tried: the time that trying takes would tell mines from safe cells.
    if not batches.log(record, batch.id, batch.moves):
        return Turn.catching_up(record)
    charge_for_batch(record, batch.id, batch.moves)
    outcomes = game.play_all(batch.moves, dealt)
    if len(outcomes) < len(batch.moves):
        batches.correct(record, batch.id, [outcome.move for outcome in outcomes])
    if outcomes:
        record.store(game, record.loaded_at)
        save(record)
        if game.state is State.WON and not record.unranked:
            save_score(record)
    return Turn(record, game.view(), outcomes, not outcomes or batch.since not in (None, before))
