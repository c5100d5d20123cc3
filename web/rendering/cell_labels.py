"""Builds a cell's label for screen readers: what it shows, where it is, and any hint on it."""

from dataclasses import replace

from game.messages import Message, msg, pmsg

_HINTED = {
    "safe": msg("%(cell)s; safe"),
    "mine": msg("%(cell)s; a mine"),
    "guess": msg("%(cell)s; best guess"),
    "reason": msg("%(cell)s; part of the reason"),
    "if-safe": msg("%(cell)s; safe in this case"),
    "if-mine": msg("%(cell)s; a mine in this case"),
}
_SIGNED = {"+": msg("%(cell)s; a positive mine"), "-": msg("%(cell)s; a negative mine")}


def position(row: object, column: object) -> Message:
    return msg("row %(row)s, column %(column)s", row=row, column=column)


def basic(what: object, where: object) -> Message:
    return pmsg("a cell’s name", "%(what)s, %(place)s", what=what, place=where)


def with_start(name: object) -> Message:
    return msg("%(cell)s, start here", cell=name)


def with_mark(name: object, hint: str | None, label: str, sign: str) -> Message:
    if hint:
        words = _SIGNED[sign] if hint == "mine" and sign in _SIGNED else _HINTED[hint]
        name = replace(words, values={"cell": name})
        if not label:
            return name
    return msg("%(cell)s; letter %(letter)s", cell=name, letter=label)


def with_risk(name: Message, percent: str, *, is_estimate: bool) -> Message:
    if is_estimate:
        return msg("%(cell)s; about %(percent)s%% risk", cell=name, percent=percent)
    return msg("%(cell)s; %(percent)s%% risk", cell=name, percent=percent)
