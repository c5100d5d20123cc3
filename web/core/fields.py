"""Reading form and query fields. Stray spaces and letter case make no difference."""

from collections.abc import Mapping
from typing import TypeAlias, TypeVar

from game.errors import BadInput, quoted

Fields: TypeAlias = Mapping[str, str]
T = TypeVar("T")

_SWITCH = {"on": True, "off": False, "true": True, "false": False, "1": True, "0": False}


def choice(fields: Fields, name: str, choices: Mapping[str, T], default: str) -> T:
    text = fields.get(name, "").strip().lower() or default
    if text not in choices:
        raise BadInput(f"Unknown {name} {quoted(text)}. Choose one of: {', '.join(choices)}.")
    return choices[text]


def switch(fields: Fields, name: str) -> bool:
    return choice(fields, name, _SWITCH, "off")


def whole_number(fields: Fields, name: str, allowed: range) -> int:
    text = fields.get(name, "").strip()
    if not (text.isdecimal() and len(text) < 10 and int(text) in allowed):
        raise BadInput(
            f"{name.capitalize()} must be a whole number from {allowed[0]} to {allowed[-1]}."
        )
    return int(text)


def optional_number(fields: Fields, name: str, allowed: range) -> int | None:
    return whole_number(fields, name, allowed) if fields.get(name, "").strip() else None
