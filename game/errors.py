"""The ways in which the game refuses. Each message is written for the player.

`str(error)` is English. The web side says `error.message` in the reader's language.
"""

from game.messages import TranslatableText, msg


class GameError(Exception):
    @property
    def message(self) -> object:
        """A `Message`, or a text that needs no translation."""
        return self.args[0] if self.args else ""


class BadInput(GameError, ValueError):
    """Something that can't be understood, or that is out of range."""


class NotAllowed(GameError):
    """Something well formed that the game's present state doesn't permit."""


def quote(text: str, limit: int = 40) -> str:
    """A player's text, made short and printable enough to stand in a message."""
    shown = "".join(character if character.isprintable() else "?" for character in text[:limit])
    if len(text) > limit:
        shown += "…"
    return TranslatableText.from_message(msg("“%(text)s”", text=shown))
