"""Describes what a batch of moves did, in words for a screen reader."""

from markupsafe import Markup

from game.messages import Message, Sentences, msg, nmsg
from game.moves import Action
from game.rules import Game, Outcome
from game.symbols import FLAG, LOOKS, NEGATIVE_FLAG, QUESTION
from game.view import State, View
from web.i18n import _, translate

MAX_SENTENCES = 3
_OPENING = (Action.REVEAL, Action.CHORD)
_MARKS = {Action.FLAG: FLAG, Action.NEGATIVE_FLAG: NEGATIVE_FLAG, Action.QUESTION: QUESTION}


def announce(outcomes: list[Outcome], view: View) -> str:
    """Return a description of the last few moves. Its `data-reason` part is shown on screen too."""
    if view.state is State.WON:
        return _("all safe cells opened: game won")
    if view.state is State.LOST:
        if not outcomes:
            return _("mine: game lost")
        place = view.grid.describe_cell(outcomes[-1].changed[0])
        return _("mine: game lost, at %(place)s", place=place)
    latest = outcomes[-MAX_SENTENCES:]
    said = translate(Sentences([_sentence(outcome, view) for outcome in latest], between=". "))
    if any(_is_blocked_chord(outcome, view) for outcome in latest):
        why = _("The flags match, but the other cells could still hide a mine and a negative mine.")
        return Markup("{} <span data-reason>{}</span>").format(said, why)
    return said


def _is_blocked_chord(outcome: Outcome, view: View) -> bool:
    if outcome.move.action is not Action.CHORD or outcome.changed:
        return False
    return Game(view.grid, view.mines, bytearray(view.symbols)).is_chord_blocked(outcome.cell)


def _sentence(outcome: Outcome, view: View) -> Message:
    action, changed = outcome.move.action, outcome.changed
    place = view.grid.describe_cell(changed[0] if len(changed) == 1 else outcome.cell)
    if not changed and action in _OPENING:
        return msg("nothing opened, at %(place)s", place=place)
    if not changed:
        return msg("no change, at %(place)s", place=place)
    if action is Action.UNMARK:
        return msg("mark removed, at %(place)s", place=place)
    if action in _OPENING and len(changed) > 1:
        return nmsg(
            "%(num)s cell opened, at %(place)s",
            "%(num)s cells opened, at %(place)s",
            len(changed),
            place=place,
        )
    look = view[changed[0]] if action in _OPENING else LOOKS[_MARKS[action]]
    return msg("%(what)s, at %(place)s", what=look.name, place=place)
