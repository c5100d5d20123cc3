"""A proof in sentences that a beginner can follow."""

from collections.abc import Iterable, Sequence

from game.grid import Cell
from game.solver.options import MINE, NEGATIVE, POSITIVE, SAFE, Options
from game.solver.position import Clue, Position
from game.solver.reasons import Rule, Step

MAX_STEPS = 6
MAX_PLACES = 3

_MINES = {POSITIVE: ("is a mine", "are mines"), SAFE: ("is safe", "are safe")}
_SIGNED_MINES = {
    POSITIVE: ("is a positive mine", "are positive mines"),
    NEGATIVE: ("is a negative mine", "are negative mines"),
    MINE: ("is a mine of one sign or the other", "are mines of one sign or the other"),
    SAFE | POSITIVE: ("is not a negative mine", "are not negative mines"),
    SAFE | NEGATIVE: ("is not a positive mine", "are not positive mines"),
    SAFE: _MINES[SAFE],
}


def percent(chance: float) -> str:
    """Only a certainty is 0% or 100%."""
    return f"{min(max(chance, 0.01), 0.99) if 0 < chance < 1 else chance:.0%}"


def explain(proof: Sequence[Step], position: Position) -> str:
    sentences = [_Teller(step, position).sentence() for step in proof[-MAX_STEPS:]]
    if len(proof) > MAX_STEPS:
        sentences.insert(0, "This takes many steps, from the marked numbers. Here are the last.")
    return " ".join(sentences)


class _Teller:
    def __init__(self, step: Step, position: Position) -> None:
        self.step, self.position = step, position

    def sentence(self) -> str:
        found, clues = self._findings(), self.step.clues
        match self.step.rule:
            case Rule.ONE_NUMBER:
                return self._one_number(clues[0], found)
            case Rule.TWO_NUMBERS:
                return self._two_numbers(clues[0], clues[1], found)
            case Rule.COUNT:
                return f"All {self._counted()}mines are accounted for, so {found}."
            case Rule.SEARCH:
                return (
                    f"Try the ways of placing mines around the {len(clues)} marked numbers: "
                    f"in every one that fits them all, {found}."
                )
            case Rule.SEARCH_AND_COUNT:
                known = sum(not options & SAFE for options in self.step.known.values())
                left = _mines(self.position.view.mines.total - known)
                return (
                    f"Count the mines. With {left} still to be found, "
                    f"in every way of placing {'it' if left == '1 mine' else 'them'} "
                    f"that fits the marked numbers, {found}."
                )

    def _one_number(self, clue: Clue, found: str) -> str:
        if clue.number is None:
            return f"The {self._name(clue)} touches no mine, so {found}."
        if self.position.is_signed:
            how = "has mines that cancel" if clue.number == 0 else "adds up"
            return f"The {self._name(clue)} {how} only if {found}."
        if SAFE in self.step.found.values():
            mines = "a mine" if clue.number == 1 else f"{clue.number} mines"
            return f"The {self._name(clue)} already touches {mines}, so {found}."
        cells = "one cell" if clue.number == 1 else f"{clue.number} cells"
        return f"The {self._name(clue)} has only {cells} that can hold a mine, so {found}."

    def _two_numbers(self, one: Clue, other: Clue, found: str) -> str:
        if self.position.is_signed:
            return (
                f"The {self._name(one)} and the {self._name(other)} share cells, "
                f"and both add up only if {found}."
            )
        # The shared cells hold all that one number lacks. Its own cells are safe, the other's not.
        cell, options = next(iter(self.step.found.items()))
        full, hungry = (one, other) if (cell in one.cells) == (options == SAFE) else (other, one)
        known = [self.step.known[cell] for cell in full.cells]
        lacking = _mines((full.number or 0) - known.count(POSITIVE), "more " * (POSITIVE in known))
        return (
            f"The {self._name(hungry)} needs at least {lacking} in the cells that it shares with "
            f"the {self._name(full)}, which has room for no more. So {found}."
        )

    def _counted(self) -> str:
        known = set(self.step.known.values())
        if len(self.step.known) == self.position.view.mines.total:
            return ""
        return "negative " if NEGATIVE in known else "positive "

    def _name(self, clue: Clue) -> str:
        number = "blank" if clue.number is None else str(clue.number).replace("-", "−")
        return f"{number} at {self.position.view.grid.place(clue.cell)}"

    def _findings(self) -> str:
        phrases: dict[Options, tuple[str, str]] = (
            _SIGNED_MINES if self.position.is_signed else _MINES
        )
        findings = []
        for options, (one, many) in phrases.items():
            if cells := [cell for cell, found in self.step.found.items() if found == options]:
                findings.append(f"{self._places(cells)} {many if cells[1:] else one}")
        return ", and ".join(findings)

    def _places(self, cells: Iterable[Cell]) -> str:
        *places, last = map(self.position.view.grid.place, sorted(cells))
        if len(places) >= MAX_PLACES:
            return f"{places[0]} and {len(places)} other cells"
        return f"{'; '.join(places)} and {last}" if places else last


def _mines(count: int, more: str = "") -> str:
    return f"{count} {more}mine{'s' * (count != 1)}"
