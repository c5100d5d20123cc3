"""Reads and checks form and query fields, ignoring letter case and stray spaces."""

from collections.abc import Mapping
from typing import TypeAlias, TypeVar

from game.errors import BadInput, quote
from game.messages import Message, translatable

Fields: TypeAlias = Mapping[str, str]
T = TypeVar("T")

_BOOLEANS = {"on": True, "off": False, "true": True, "false": False, "1": True, "0": False}
# These fields have error messages of their own. Any other gets one of the two general ones.
_UNKNOWN = {
    "level": translatable("Unknown level %(text)s. Choose one of: %(choices)s."),
    "variant": translatable("Unknown variant %(text)s. Choose one of: %(choices)s."),
    "period": translatable("Unknown period %(text)s. Choose one of: %(choices)s."),
}
_OUT_OF_RANGE = {
    "width": translatable("Width must be a whole number from %(least)s to %(most)s."),
    "height": translatable("Height must be a whole number from %(least)s to %(most)s."),
    "mines": translatable("Mines must be a whole number from %(least)s to %(most)s."),
    "page": translatable("Page must be a whole number from %(least)s to %(most)s."),
}
_ANY_UNKNOWN = translatable("Unknown %(field)s %(text)s. Choose one of: %(choices)s.")
_ANY_OUT_OF_RANGE = translatable(
    "The field “%(field)s” must be a whole number from %(least)s to %(most)s."
)


def read_choice(fields: Fields, name: str, choices: Mapping[str, T], default: str) -> T:
    text = fields.get(name, "").strip().lower() or default
    if text not in choices:
        values = {"field": name, "text": quote(text), "choices": ", ".join(choices)}
        raise BadInput(Message(_UNKNOWN.get(name, _ANY_UNKNOWN), values))
    return choices[text]


def read_bool(fields: Fields, name: str) -> bool:
    return read_choice(fields, name, _BOOLEANS, "off")


def read_int(fields: Fields, name: str, allowed: range) -> int:
    text = fields.get(name, "").strip()
    if not (text.isdecimal() and len(text) < 20 and int(text) in allowed):
        values = {"field": name, "least": allowed[0], "most": allowed[-1]}
        raise BadInput(Message(_OUT_OF_RANGE.get(name, _ANY_OUT_OF_RANGE), values))
    return int(text)


def read_optional_int(fields: Fields, name: str, allowed: range) -> int | None:
    return read_int(fields, name, allowed) if fields.get(name, "").strip() else None
