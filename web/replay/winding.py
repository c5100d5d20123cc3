"""Reaching any move of a finished game, by a bounded amount of work in each request.

A process remembers the positions that it has passed, so the next request goes on from there.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import replace

from game.replay import Bookmark, Recording
from models import GameRecord
from web.store.games import recording_of

BOOKMARK_EVERY = 1000
MOST_BOOKMARKS = 400
"""4 MB, on the largest board."""
STEP_WORK = 8000
"""In marks. A move that opens something takes as long as `OPENING_WORK` of them."""
OPENING_WORK = 5

_bookmarks: OrderedDict[tuple[object, int], Bookmark] = OrderedDict()
_lock = threading.Lock()


class NotReached(Exception):
    """One request's work is done, and the move lies further on."""

    def __init__(self, recording: Recording) -> None:
        super().__init__()
        self.recording = recording
        """It begins where the work ended."""


def stretch(
    record: GameRecord,
    after: int,
    count: int,
    read_log: Callable[[GameRecord, int, int], Recording] = recording_of,
) -> Recording:
    """A recording of up to `count` moves, which begins when `after` moves have been played."""
    # An id can be used again once its game is deleted.
    key = (record.id, record.created_at, record.updated_at, hash(record.layout))
    bookmark = _nearest(key, after)
    first = bookmark.moves if bookmark else 0
    last = min(after + count, record.moves, first + STEP_WORK + count)
    recording = replace(read_log(record, first, last), bookmark=bookmark)
    game, work = recording.new_game(), 0
    for _, move in recording.cut(0, after - first).moves():
        opens = game.targets(move.action, game.grid.cell(move.x, move.y))
        game.play(move)
        work += OPENING_WORK if opens else 1
        if game.moves % BOOKMARK_EVERY == 0:
            _remember(key, Bookmark.of(game))
            if work >= STEP_WORK and game.moves < after:
                raise NotReached(replace(recording, batches=[], bookmark=Bookmark.of(game)))
    return replace(recording.cut(after - first, last - first), bookmark=Bookmark.of(game))


def _nearest(key: object, move: int) -> Bookmark | None:
    with _lock:
        for at in range(move - move % BOOKMARK_EVERY, 0, -BOOKMARK_EVERY):
            if (key, at) in _bookmarks:
                _bookmarks.move_to_end((key, at))
                return _bookmarks[key, at]
    return None


def _remember(key: object, bookmark: Bookmark) -> None:
    with _lock:
        _bookmarks[key, bookmark.moves] = bookmark
        if len(_bookmarks) > MOST_BOOKMARKS:
            _bookmarks.popitem(last=False)
