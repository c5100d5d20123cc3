"""Cuts a proof down to the steps and facts that its conclusion needs."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from game.grid import Cell
from game.solver.cell_values import Options
from game.solver.deductions import Reasoning, Rule, Step, deduce

_LOCAL = (Rule.ONE_NUMBER, Rule.TWO_NUMBERS)


def trim_proof(reasoning: Reasoning, goals: Iterable[Cell]) -> list[Step]:
    """Return only the steps that prove what `reasoning` knows of `goals`, with premises first.

    It works backward from the goals. Each step drops the facts that it can do without, and the
    steps that proved its other facts are kept in turn.
    """
    wanted: dict[Step, set[Cell]] = defaultdict(set)

    def ask_for(cell: Cell, options: Options) -> list[Step]:
        sources = [step for step, _, after in reasoning.history(cell) if after == options]
        for step in sources:
            wanted[step].add(cell)
        return sources

    for cell in goals:
        ask_for(cell, reasoning.options[cell])
    backward = []
    for step in reversed(reasoning.steps):
        if step in wanted:
            lean = _trim_step(reasoning, step, wanted[step])
            sources = [source for fact in lean.known.items() for source in ask_for(*fact)]
            backward.append((step, lean, dict.fromkeys(sources)))
    kept: dict[Step, Step] = {}
    for wave, (step, lean, premises) in enumerate(reversed(backward)):
        kept[step] = replace(lean, premises=tuple(kept[each] for each in premises), wave=wave)
    return list(kept.values())


def _trim_step(reasoning: Reasoning, step: Step, cells: set[Cell]) -> Step:
    """Return a copy of the step that uses only the facts it needs to decide `cells`."""
    known, found, all_options = dict(step.known), {}, reasoning.position.all_options
    for cell in sorted(cells):
        # Two steps of one wave may each take an option away. The later then builds on the earlier.
        known[cell], found[cell] = next(
            (before, after) for source, before, after in reasoning.history(cell) if source is step
        )
    if step.rule not in _LOCAL:
        return replace(step, known=known, found=found)

    def follows(facts: dict[Cell, Options]) -> bool:
        result = facts | deduce(step.clues, facts)
        return all(not result[cell] & ~options for cell, options in found.items())

    for cell, options in list(known.items()):
        if (
            options != all_options
            and reasoning.history(cell)
            and follows(known | {cell: all_options})
        ):
            known[cell] = all_options
    # Without signs, every finding is a mine or a safe cell, so all are worth showing.
    if not reasoning.position.is_signed:
        found |= {
            cell: left for cell, left in deduce(step.clues, known).items() if cell in step.found
        }
    return replace(step, known=known, found=found)
