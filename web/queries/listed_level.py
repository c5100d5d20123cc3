"""The level that titles a stored game, as SQL. `Settings.listed_level` is the same in Python."""

from collections.abc import Mapping

from sqlalchemy import ColumnElement, case, tuple_

from game.levels import CUSTOM, LEVEL_BY_BOARD, LISTED_LEVEL_BY_BOARD, Board
from game.sources import Source
from models import GameRecord


def _look_up_board(levels: Mapping[Board, str]) -> ColumnElement[str]:
    game = GameRecord
    board = tuple_(game.variant, game.width, game.height, game.positive_mines + game.negative_mines)
    return case(*((board == each, name) for each, name in levels.items()), else_=CUSTOM)


_IS_CHOSEN = GameRecord.source.in_([source for source in Source if source.rules.is_players_choice])
LISTED_LEVEL = case(
    (~_IS_CHOSEN, _look_up_board(LISTED_LEVEL_BY_BOARD)),
    (GameRecord.level == CUSTOM, CUSTOM),
    else_=_look_up_board(LEVEL_BY_BOARD),
).label("level")
