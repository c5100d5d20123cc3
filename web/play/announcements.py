"""What a turn did, in words for a screen reader."""

from game.moves import Action
from game.rules import Outcome
from game.view import State, View

MAX_SENTENCES = 3
_OPENING = (Action.REVEAL, Action.CHORD)
_MARKED = {
    Action.FLAG: "flag",
    Action.NEGATIVE_FLAG: "negative flag",
    Action.QUESTION: "question mark",
    Action.UNMARK: "mark removed",
}


def announce(outcomes: list[Outcome], view: View) -> str:
    if view.state is State.WON:
        return "all safe cells opened: game won"
    if view.state is State.LOST:
        place = f", at {view.grid.place(outcomes[-1].changed[0])}" if outcomes else ""
        return f"mine: game lost{place}"
    return ". ".join(_sentence(outcome, view) for outcome in outcomes[-MAX_SENTENCES:])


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
