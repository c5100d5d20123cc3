"""What a turn did, in words for a screen reader."""

from markupsafe import Markup

from game.moves import Action
from game.rules import Game, Outcome
from game.view import State, View

MAX_SENTENCES = 3
_OPENING = (Action.REVEAL, Action.CHORD)
_HELD_BACK = "The flags match, but the other cells could still hide a mine and a negative mine."
_MARKED = {
    Action.FLAG: "flag",
    Action.NEGATIVE_FLAG: "negative flag",
    Action.QUESTION: "question mark",
    Action.UNMARK: "mark removed",
}


def announce(outcomes: list[Outcome], view: View) -> str:
    """A part that is marked `data-reason` is shown to sighted players too."""
    if view.state is State.WON:
        return "all safe cells opened: game won"
    if view.state is State.LOST:
        place = f", at {view.grid.place(outcomes[-1].changed[0])}" if outcomes else ""
        return f"mine: game lost{place}"
    said = ". ".join(_sentence(outcome, view) for outcome in outcomes[-MAX_SENTENCES:])
    if any(_is_held_back(outcome, view) for outcome in outcomes[-MAX_SENTENCES:]):
        return Markup("{} <span data-reason>{}</span>").format(said, _HELD_BACK)
    return said


def _is_held_back(outcome: Outcome, view: View) -> bool:
    if outcome.move.action is not Action.CHORD or outcome.changed:
        return False
    return Game(view.grid, view.mines, bytearray(view.symbols)).holds_back_chord(outcome.cell)


def _sentence(outcome: Outcome, view: View) -> str:
    action, changed = outcome.move.action, outcome.changed
    if not changed:
        what = "nothing opened" if action in _OPENING else "no change"
    elif action not in _OPENING:
        what = _MARKED[action]
    elif len(changed) == 1:
        what = view[changed[0]].words
    else:
        what = f"{len(changed)} cells opened"
    return f"{what}, at {view.grid.place(changed[0] if len(changed) == 1 else outcome.cell)}"
