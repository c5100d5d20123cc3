"""Defines the errors that the game raises. Each message is written for the player.

`str(error)` is English. The web code translates `error.message` into the reader's language.
"""

from game.messages import TranslatableText, msg


class GameError(Exception):
    @property
    def message(self) -> object:
        """Return a `Message`, or a text that needs no translation."""
        return self.args[0] if self.args else ""


class BadInput(GameError, ValueError):
    """The input can't be understood, or is out of range."""


class NotAllowed(GameError):
    """The input is well formed, but the game's present state doesn't permit it."""


def quote(text: str, limit: int = 40) -> str:
    """Return a player's text in quotes, made short and printable enough for an error message."""
    shown = "".join(character if character.isprintable() else "?" for character in text[:limit])
    if len(text) > limit:
        shown += "…"
    return TranslatableText.from_message(msg("“%(text)s”", text=shown))
