"""Proves what the simple rules can't: suppose the opposite, and follow it to a conflict.

A conflict is a step that finds nothing, because its numbers or the count of mines can't be met.
A case may hold smaller cases, but those hold none, since a reader would lose the thread.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice

from game.grid import Cell
from game.solver.budget import Budget, OutOfBudget
from game.solver.cell_values import IS_UNDECIDED, MINE, NEGATIVE, POSITIVE, SAFE, Options
from game.solver.clue_graph import ClueGraph
from game.solver.deductions import Reasoning, Rule, Step, deduce
from game.solver.mine_sums import add_up, find_sums
from game.solver.position import Clue

MAX_LENGTH = 30
"""A proof by cases that has more steps than this is not shown."""
MAX_SUPPOSITIONS = 600
COMPARED_GOALS, NESTED_GOALS, NEARBY_CELLS = 12, 2, 24


def prove_by_cases(
    reasoning: Reasoning, goals: Mapping[Cell, Options], budget: Budget, *, may_count: bool
) -> list[Step]:
    """Return the shortest proof found for any of `goals`, or no steps if none is found in time."""
    goals = {cell: goal for cell, goal in goals.items() if reasoning.options[cell] & ~goal}
    prover, proofs = _Prover(reasoning, budget, may_count=may_count), []
    with suppress(OutOfBudget):
        for step in prover.sums(reasoning.options):
            if found := {
                cell: goal for cell, goal in goals.items() if step.found.get(cell) == goal
            }:
                return [replace(step, found=found)]
        for most, may_nest in ((COMPARED_GOALS, False), (NESTED_GOALS, True)):
            for cell, goal in islice(goals.items(), most):
                steps = prover.narrow(cell, goal, may_nest=may_nest)
                if 0 < count_steps(steps) <= MAX_LENGTH:
                    proofs.append(steps)
            if proofs:
                break
    return min(proofs, key=count_steps, default=[])


def count_steps(steps: Iterable[Step]) -> int:
    """Return how many steps a reader goes through, with those inside cases."""
    return sum(count_steps(step.cases) or 1 for step in steps)


class _Prover:
    def __init__(self, reasoning: Reasoning, budget: Budget, *, may_count: bool) -> None:
        self._position = position = reasoning.position
        self._proven, self._budget, self._may_count = reasoning.options, budget, may_count
        self._graph = ClueGraph(position.clues, reasoning.options)
        self._clues = list(chain.from_iterable(self._graph.components()))
        self._suppositions = 0
        self._given = bytearray(reasoning.options)
        """These facts need no step, because they are the player's right flags."""
        for cell in filter(reasoning.history, position.covered):
            self._given[cell] = position.all_options

    def narrow(self, cell: Cell, goal: Options, *, may_nest: bool) -> list[Step]:
        """Return cases that rule out all of a cell's other options, at once or one by one."""
        facts, steps = bytearray(self._proven), []
        if step := self._refute(facts, cell, facts[cell] & ~goal, may_nest=False):
            return [step]
        for option in (POSITIVE, NEGATIVE, SAFE):
            if option & facts[cell] & ~goal:
                if not (step := self._refute(facts, cell, option, may_nest=may_nest)):
                    return []
                steps.append(step)
                facts[cell] &= ~option
        return steps

    def sums(self, facts: bytearray) -> Iterator[Step]:
        if self._may_count:
            self._budget.check()
            known = {cell: facts[cell] for cell in self._position.covered}
            yield from find_sums(self._clues, known, self._position.view.mines)

    def _refute(
        self, before: bytearray, cell: Cell, supposed: Options, *, may_nest: bool
    ) -> Step | None:
        """Return a step whose cases show that the cell can't be as supposed, or None."""
        self._suppositions += 1
        if self._suppositions > MAX_SUPPOSITIONS:
            raise OutOfBudget
        steps, facts = self._follow(Step(Rule.SUPPOSE, (), {}, {cell: supposed}), before)
        while steps[-1].found:
            inner = self._inner_cases(facts, cell) if may_nest else ()
            if not (ways := [self._follow(case, facts) for case in inner]):
                return None
            more, facts = min(ways, key=lambda way: self._rank(way[0]))
            steps += more
        cases = self._trim(steps)
        known = {each: before[each] for case in cases for each in self._facts_used(case)}
        return Step(
            Rule.SEARCH_AND_COUNT if self._may_count else Rule.SEARCH,
            tuple(dict.fromkeys(clue for case in cases for clue in case.clues)),
            known | {cell: before[cell]},
            {cell: before[cell] & ~supposed},
            cases=tuple(cases),
        )

    def _facts_used(self, step: Step) -> list[Cell]:
        return [cell for cell, options in step.known.items() if options != self._given[cell]]

    def _inner_cases(self, facts: bytearray, near: Cell) -> Iterator[Step]:
        nearest = self._graph.clues_nearest_first(near) if self._clues_of([near]) else ()
        clues = chain(nearest, self._clues if self._may_count else ())
        cells = dict.fromkeys(c for clue in clues for c in clue.cells if IS_UNDECIDED[facts[c]])
        for cell in islice(cells, NEARBY_CELLS):
            options = {facts[cell] & each for each in (MINE, POSITIVE, NEGATIVE, SAFE)}
            for supposed in sorted(options - {0, facts[cell]}, reverse=True):
                if case := self._refute(facts, cell, supposed, may_nest=False):
                    yield case

    def _rank(self, steps: Sequence[Step]) -> tuple[bool, float]:
        """Put the shortest way to a conflict first, and then the ways that find most per step."""
        if not steps[-1].found:
            return False, count_steps(self._trim(steps))
        return True, count_steps(steps[:1]) / sum(len(step.found) for step in steps)

    def _follow(self, first: Step, before: bytearray) -> tuple[list[Step], bytearray]:
        """Take a step and all that follow from it. Return them, and the facts that then hold."""
        steps, facts = [first], bytearray(before)
        untried: dict[Clue, None] = {}
        unpaired: dict[Clue, None] = {}
        while found := steps[-1].found:
            self._budget.check()
            for cell, options in found.items():
                facts[cell] = options
            touched = self._clues_of(found)
            untried |= touched
            unpaired |= touched
            conflicts = chain(
                (self._apply((clue,), facts) for clue in touched),
                self.sums(facts) if len(steps) == 1 else (),
            )
            others = chain(
                (self._apply((clue,), facts) for clue in _take_each(untried)),
                self._pairs(unpaired, facts),
                self.sums(facts),
            )
            conflict = next((step for step in conflicts if step and not step.found), None)
            if not (step := conflict or next(filter(None, others), None)):
                break
            steps.append(step)
        return steps, facts

    def _pairs(self, unpaired: dict[Clue, None], facts: bytearray) -> Iterator[Step]:
        for clue in _take_each(unpaired):
            cells = {cell for cell in clue.cells if IS_UNDECIDED[facts[cell]]}
            for other in self._clues_of(sorted(cells)):
                is_pair = other is not clue and len(cells.intersection(other.cells)) > 1
                if is_pair and (step := self._apply((clue, other), facts)):
                    unpaired[clue] = None  # Its other pairs have not been tried yet.
                    yield step

    def _clues_of(self, cells: Iterable[Cell]) -> dict[Clue, None]:
        by_cell = self._graph.clues_by_cell
        return dict.fromkeys(clue for cell in cells for clue in by_cell.get(cell, ()))

    @staticmethod
    def _apply(clues: tuple[Clue, ...], facts: Mapping[Cell, Options] | bytearray) -> Step | None:
        if not (found := deduce(clues, facts)):
            return None
        known = {cell: facts[cell] for clue in clues for cell in clue.cells}
        rule = Rule.ONE_NUMBER if len(clues) == 1 else Rule.TWO_NUMBERS
        return Step(rule, clues, known, found if all(found.values()) else {})

    def _trim(self, steps: Sequence[Step]) -> list[Step]:
        """Keep the first step, the conflict at the end, and only what the conflict rests on."""
        kept, wanted = [], set[Cell]()
        for step in steps[:0:-1]:
            found = {cell: options for cell, options in step.found.items() if cell in wanted}
            if found or not step.found:
                kept.append(lean := self._drop_facts(replace(step, found=found)))
                wanted.update(self._facts_used(lean))
        return [steps[0], *reversed(kept)]

    def _drop_facts(self, step: Step) -> Step:
        """Return a step that finds the same, without the facts that it can do without."""
        if step.cases:
            return step
        # A sum looks at the whole board, so only its supposed facts are worth trying to drop.
        for weaker in [self._proven] if step.mine_sum else [self._proven, self._given]:
            for cell in [c for c, options in step.known.items() if options != weaker[c]]:
                self._budget.check()
                again = self._redo(step, step.known | {cell: weaker[cell]})
                if again and _finds_as_much(again, step):
                    step = replace(again, found=step.found)
        return step

    def _redo(self, step: Step, known: dict[Cell, Options]) -> Step | None:
        if step.mine_sum:
            return add_up(step.rule, step.clues, known, step.mine_sum.kind, step.mine_sum.total)
        return self._apply(step.clues, known)


def _finds_as_much(step: Step, other: Step) -> bool:
    return step.found.items() >= other.found.items() if other.found else not step.found


def _take_each(queue: dict[Clue, None]) -> Iterator[Clue]:
    """Yield clues from the front of a queue. Those that are not asked for stay in it."""
    while queue:
        clue = next(iter(queue))
        del queue[clue]
        yield clue
