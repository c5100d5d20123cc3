"""Playing a batch of moves: load, apply and save, in one transaction."""

from collections.abc import Callable
from dataclasses import dataclass

from game.grid import Cell
from game.layout import Layout
from game.rules import NeedsLayout, Outcome
from game.view import State, View
from models import GameRecord, LoggedBatch
from web.core.clock import now
from web.core.db.transactions import insert_if_new, transaction
from web.play.dealer import deal_for
from web.play.forms import Batch
from web.scores.saving import save_score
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
    outcomes = game.play_all(batch.moves, dealt)
    if outcomes:
        moment = now()
        is_new = insert_if_new(
            LoggedBatch,
            game_id=record.id,
            id=batch.id,
            first_move=before + 1,
            clock_ms=record.elapsed_ms(moment),
            moves=" ".join(str(outcome.move) for outcome in outcomes),
        )
        if not is_new:
            return Turn.catching_up(record)
        record.store(game, moment)
        save(record)
        if game.state is State.WON and not record.unranked:
            save_score(record)
    was_ignored = bool(batch.moves) and not outcomes
    return Turn(record, game.view(), outcomes, was_ignored or batch.since not in (None, before))
