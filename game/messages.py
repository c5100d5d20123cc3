"""Something to say, as data: a message id with its values. Its words are chosen when it is shown.

The id is the English text, with placeholders such as `%(count)s`, as gettext has it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


class Language:
    """English. The web side derives one from each catalogue."""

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
    """Things that a sentence names together: “a, b and c”."""

    items: Sequence[object]


@dataclass(frozen=True)
class Sentences(_Translatable):
    """Whole sentences, one after another."""

    items: Sequence[object]
    between: str = " "


class TranslatableText(str):
    """A message's English text, which is still translated where it is a value in another."""

    message: Message

    @classmethod
    def from_message(cls, message: Message) -> "TranslatableText":
        text = cls(message)
        text.message = message
        return text


def msg(text: str, /, **values: object) -> Message:
    return Message(text, values)


def nmsg(one: str, many: str, count: int, /, **values: object) -> Message:
    """With plural forms. `count` chooses one, and is the value of `%(num)s`."""
    return Message(one, {"num": count, **values}, many, count)


def pmsg(context: str, text: str, /, **values: object) -> Message:
    """For an English text that has to be translated in more than one way."""
    return Message(text, values, context=context)


def translatable(text: str) -> str:
    """Marks a text without placeholders that stays English where it is kept."""
    return text
