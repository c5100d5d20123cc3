"""Represents a message as data, so that it can be translated when it is shown.

A message's id is its English text, with gettext placeholders such as `%(count)s`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


class Language:
    """Turns messages into English text. The web code subclasses it for the other languages."""

    def gettext(self, text: str) -> str:
        return text

    def ngettext(self, one: str, many: str, count: int) -> str:
        return one if count == 1 else many

    def pgettext(self, _context: str, text: str) -> str:
        return text

    def decimal(self, value: float, digits: int) -> str:
        return f"{value:.{digits}f}"

    def percent(self, share: float) -> str:
        return f"{share:.0%}"

    def format_list(self, items: Sequence[str]) -> str:
        *others, last = items
        return f"{', '.join(others)} and {last}" if others else last

    def translate(self, value: object) -> str:
        match value:
            case Message():
                return self._template(value) % {
                    k: self.translate(v) for k, v in value.values.items()
                }
            case TranslatableText():
                return self.translate(value.message)
            case Percent():
                return self.percent(value.share)
            case AndList():
                return self.format_list([self.translate(item) for item in value.items])
            case Sentences():
                return value.between.join(map(self.translate, value.items))
        return str(value)

    def _template(self, message: "Message") -> str:
        if message.plural:
            return self.ngettext(message.id, message.plural, message.count)
        if message.context:
            return self.pgettext(message.context, message.id)
        return self.gettext(message.id)


ENGLISH = Language()


class _Translatable:
    def __str__(self) -> str:
        return ENGLISH.translate(self)


@dataclass(frozen=True)
class Message(_Translatable):
    id: str
    values: Mapping[str, object] = field(default_factory=dict, hash=False)
    plural: str = ""
    count: int = 1
    context: str = ""


@dataclass(frozen=True)
class Percent(_Translatable):
    share: float


@dataclass(frozen=True)
class AndList(_Translatable):
    """Holds items that a sentence lists together, as in “a, b and c”."""

    items: Sequence[object]


@dataclass(frozen=True)
class Sentences(_Translatable):
    """Holds whole sentences that are shown one after another."""

    items: Sequence[object]
    between: str = " "


class TranslatableText(str):
    """An English string that remembers its message, so that it can still be translated."""

    message: Message

    @classmethod
    def from_message(cls, message: Message) -> "TranslatableText":
        text = cls(message)
        text.message = message
        return text


def msg(text: str, /, **values: object) -> Message:
    return Message(text, values)


def nmsg(one: str, many: str, count: int, /, **values: object) -> Message:
    """Return a message with plural forms. `count` picks the form, and fills in `%(num)s`."""
    return Message(one, {"num": count, **values}, many, count)


def pmsg(context: str, text: str, /, **values: object) -> Message:
    """Return a message with a context, for English words that have more than one translation."""
    return Message(text, values, context=context)


def translatable(text: str) -> str:
    """Mark a text for the catalogues, and return it unchanged.

    It is translated when it is shown.
    """
    return text
