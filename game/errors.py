"""The ways in which the game refuses. Each message is written for the player."""


class BadInput(ValueError):
    """Something that can't be understood, or that is out of range."""


class NotAllowed(Exception):
    """Something well formed that the game's present state doesn't permit."""


def quoted(text: str, limit: int = 40) -> str:
    """A player's text, made short and printable enough to stand in a message."""
    shown = "".join(character if character.isprintable() else "?" for character in text[:limit])
    return f"“{shown}…”" if len(text) > limit else f"“{shown}”"
