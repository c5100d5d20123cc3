"""Works out all that the analysis board shows of a position, which may be an impossible one."""

from dataclasses import dataclass, field, replace

from game.grid import Cell
from game.solver.analysis import Analysis
from game.solver.best_guess import GuessFinder
from game.solver.budget import Budget
from game.solver.cell_values import Options
from game.solver.conflicts import Conflict, explain_contradiction, find_stranded_number
from game.solver.deductions import Contradiction, Reasoning
from game.solver.guess import Guess
from game.solver.hints import Odds, prove_known
from game.solver.position import Position
from game.solver.proof_data import Proof
from game.view import View

MAX_PRINTED_INTERIOR = 40
"""If more cells than this touch no number, one line gives their odds, to keep the board legible."""


@dataclass(frozen=True)
class Report:
    odds: Odds
    decided: dict[Cell, Options]
    """These cells are proven to be safe, or to be mines."""
    proof: Proof | None = None
    """This is the proof for the chosen cell, if that cell is decided."""
    guess: Guess | None = None
    win: float | None = None
    """This is the chance of winning with best play, if it is known exactly."""
    wins: dict[Cell, float] = field(default_factory=dict)
    """This maps each cell in doubt to the exact chance of winning if it is opened next."""

    @property
    def safe_cells(self) -> int:
        return sum(chance == 0 for chance in self.odds.chances.values())


def analyse_position(view: View, chosen: Cell | None, budget: Budget) -> Report | Conflict:
    if stranded := find_stranded_number(view):
        return stranded
    try:
        analysis = Analysis(Reasoning(Position(view)), budget.share(0.7))
    except Contradiction:
        return explain_contradiction(view, budget)
    known, odds = analysis.reasoning, analysis.odds
    # An analysis that runs out of time never gets as far as counting the mines.
    if not len(known.mines()) <= view.mines.total <= len(odds) - len(known.safe()):
        return Conflict()

    decided = {cell: known.options[cell] for cell in odds if not analysis.is_in_doubt(cell)}
    report = Report(Odds.from_analysis(analysis), decided)
    if len(report.odds.interior) <= MAX_PRINTED_INTERIOR:
        report = replace(report, odds=replace(report.odds, interior=set()))
    if chosen in decided:
        proof = prove_known(known, chosen, analysis.by_count, budget.share(0.6))
        report = replace(report, proof=proof)
    if len(decided) == len(odds):
        return replace(report, win=1.0)
    finder = GuessFinder(analysis, budget.share(0.9))
    guess = None if report.safe_cells else finder.find()
    in_doubt = sorted(odds.keys() - decided.keys(), key=lambda cell: (cell != chosen, odds[cell]))
    wins = {cell: win for cell in in_doubt if (win := finder.win_after(cell)) is not None}
    return replace(report, guess=guess, win=finder.win, wins=wins)
