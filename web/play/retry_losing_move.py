"""Starts a new game from the position just before a losing move.

The new game gets a copy of the log up to that move, so its replay and review work as usual.
"""

import secrets

from game.errors import NotAllowed
from game.messages import msg
from game.sources import Source
from game.view import State
from models import GameRecord
from web.clock import now
from web.database.transactions import transaction
from web.play.new_game import get_or_create_game
from web.queries import games, move_log

MAX_BATCHES = 1000
"""A log with more batches has them merged as it is copied, so that the lock is held briefly."""
MAX_MOVES = 15_000
"""Each retry stores a copy of the log, so this limits what one request can store."""


def start_retry(game_id: str) -> str:
    """Save a copy of a lost game without its last move, and return the copy's id."""
    lost = games.get_own_game(game_id)
    if not lost.source.rules.may_retry:
        raise NotAllowed(msg("This kind of game can’t be tried again from where it was lost."))
    if lost.state is not State.LOST:
        raise NotAllowed(msg("Only a lost game can be tried again from its last move."))
    games.refuse_if_secret(lost)
    if lost.moves > MAX_MOVES:
        raise NotAllowed(
            msg("A game of over %(most)s moves is too long to be tried again.", most=MAX_MOVES)
        )
    before = games.load_recording(lost, until=lost.moves - 1).merge_batches(MAX_BATCHES)
    retry = GameRecord.new(lost.settings, before.play_to_end(), now(), Source.RETRY)
    retry.clock_ms, retry.turned_flags = lost.clock_ms, lost.turned_flags
    new_id = secrets.token_hex(12)
    with transaction():
        games.get_own_game(game_id, lock=True)  # Its player may have deleted it meanwhile.
        get_or_create_game(new_id, lambda: retry)
        move_log.add_recording(new_id, before)
    return new_id
