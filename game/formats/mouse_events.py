"""Converts between clicks and the presses and releases that a replay file records."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple


class Event(NamedTuple):
    ms: int
    name: str
    """This is EVF's name for the event, such as `lc` and `lr` for the left press and release."""
    x: int
    y: int
    """`x` and `y` are a cell's column and row. They can be off the board."""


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
    """This is set on a right click that was held until the left button was pressed too."""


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
    """Tracks the buttons. A right click acts on the press, and a left click or chord on release."""

    def __init__(self) -> None:
        self.left = self.right = self.middle = False
        self._left_is_spent = False
        """This is set once the left button has made a chord, so its release reveals nothing."""

    @property
    def is_right_alone(self) -> bool:
        return self.right and not self.left

    def handle(self, name: str) -> Button | None:
        if name in ("l", "r", "m"):  # These events don't say whether the button went down or up.
            name += "r" if {"l": self.left, "r": self.right, "m": self.middle}[name] else "c"
        match name:
            case "pf":  # This is a flag that was placed before the recording began.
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
