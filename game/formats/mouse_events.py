"""A replay file holds what the mouse's buttons did. These are the clicks that this amounts to."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple


class Event(NamedTuple):
    ms: int
    name: str
    """As in EVF, such as `lc` and `lr` for the left button's press and release."""
    x: int
    y: int
    """A cell's column and row. They can be off the board."""


class Button(Enum):
    LEFT = auto()
    RIGHT = auto()
    BOTH = auto()


class Click(NamedTuple):
    ms: int
    button: Button
    x: int
    y: int
    begins_chord: bool = False
    """For the right button: it was held until the left one joined it."""


_EVENTS = {
    Button.LEFT: ("lc", "lr"),
    Button.RIGHT: ("rc", "rr"),
    Button.BOTH: ("lc", "rc", "lr", "rr"),
}


def click_to_events(click: Click) -> list[Event]:
    return [Event(click.ms, name, click.x, click.y) for name in _EVENTS[click.button]]


def events_to_clicks(events: Iterable[Event]) -> list[Click]:
    mouse, clicks = _Mouse(), list[Click]()
    for ms, name, x, y in events:
        was_right_alone = mouse.is_right_alone
        if button := mouse.handle(name):
            clicks.append(Click(ms, button, x, y))
        if was_right_alone and mouse.left and clicks[-1].button is Button.RIGHT:
            clicks[-1] = clicks[-1]._replace(begins_chord=True)
    return clicks


class _Mouse:
    """The right button acts when it is pressed, and the left one and a chord when released."""

    def __init__(self) -> None:
        self.left = self.right = self.middle = False
        self._left_is_spent = False
        """It has been part of a chord since it was pressed."""

    @property
    def is_right_alone(self) -> bool:
        return self.right and not self.left

    def handle(self, name: str) -> Button | None:
        if name in ("l", "r", "m"):  # The file doesn't say whether it went down or up.
            name += "r" if {"l": self.left, "r": self.right, "m": self.middle}[name] else "c"
        match name:
            case "pf":  # A flag that was placed before the recording began.
                return Button.RIGHT
            case "lc":
                self.left = True
            case "cc":
                self.left = self.right = True
            case "mc":
                self.middle = True
            case "rc" if not self.right:
                self.right = True
                return None if self.left else Button.RIGHT
            case "lr" if self.left:
                was_spent, self.left, self._left_is_spent = self._left_is_spent, False, False
                return Button.BOTH if self.right else None if was_spent else Button.LEFT
            case "rr" if self.right:
                self.right, self._left_is_spent = False, self.left
                return Button.BOTH if self.left else None
            case "mr":
                self.middle = False
                return Button.BOTH
        return None
