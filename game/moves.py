"""Parses moves. A move is a short string that says what the player wants, such as `flag:3,4`."""

import re
from enum import StrEnum
from typing import NamedTuple

from game.errors import BadInput, quote
from game.messages import msg


class Action(StrEnum):
    REVEAL = "reveal"
    CHORD = "chord"
    FLAG = "flag"
    NEGATIVE_FLAG = "negative-flag"
    QUESTION = "question"
    UNMARK = "unmark"


class Move(NamedTuple):
    action: Action
    x: int
    y: int

    def __str__(self) -> str:
        return f"{self.action}:{self.x},{self.y}"


_POSITION = r"(-?[0-9]{1,9}),(-?[0-9]{1,9})"
_SPACE_BY_SIGN = re.compile(r" (?=[:,])|(?<=[:,]) ")
_MOVE = re.compile(rf"({'|'.join(Action)}):{_POSITION}")


def parse_moves(text: str) -> list[Move]:
    """Read moves that are separated by spaces. `Game` checks later that they are on the board."""
    return [_parse_move(word) for word in _normalize(text).split()]


def parse_position(text: str) -> tuple[int, int]:
    if match := re.fullmatch(_POSITION, _normalize(text)):
        return int(match[1]), int(match[2])
    raise BadInput(
        msg(
            "%(text)s is not a cell. Write its column and row from 0, as in “3,4”.",
            text=quote(text),
        )
    )


def _parse_move(word: str) -> Move:
    if match := _MOVE.fullmatch(word):
        return Move(Action(match[1]), int(match[2]), int(match[3]))
    raise BadInput(
        msg(
            "%(text)s is not a move. Write one as in “reveal:3,4”, "
            "beginning with one of: %(actions)s.",
            text=quote(word),
            actions=", ".join(Action),
        )
    )


def _normalize(text: str) -> str:
    return _SPACE_BY_SIGN.sub("", " ".join(text.lower().split()))
