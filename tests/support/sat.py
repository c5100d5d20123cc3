"""Asks a SAT solver what can be known of a position. It shares no code with the game."""

from contextlib import suppress
from itertools import combinations

import pytest

with suppress(ImportError):  # Without it, making a Board skips the test.
    from pysat import card, formula, solvers

NEAR = [(dx, dy) for dx in range(-2, 3) for dy in range(-2, 3)]


class Board:
    """Holds a layout, and the set of cells that are open."""

    def __init__(self, rows, variant="classic"):
        pytest.importorskip("pysat", reason="needs requirements-dev.txt")
        self.letters = {(x, y): c for y, row in enumerate(rows) for x, c in enumerate(row)}
        self.safe = {cell for cell, letter in self.letters.items() if letter == "."}
        self.signs = "*-" if "negative" in variant else "*"
        self.totals = {sign: "".join(rows).count(sign) for sign in self.signs}
        if "knight" in variant:
            steps = [(dx, dy) for dx, dy in NEAR if abs(dx * dy) == 2]
        else:
            steps = [(dx, dy) for dx, dy in NEAR if max(abs(dx), abs(dy)) == 1]
        self.around = {
            (x, y): [(x + dx, y + dy) for dx, dy in steps if (x + dx, y + dy) in self.letters]
            for x, y in self.letters
        }
        self.opened = set()

    def is_cleared_by_logic(self, first):
        self.opened = {first}
        while self.opened != self.safe:
            found = self.provably_safe(counting=False) or self.provably_safe()
            if not found:
                return False
            self.opened |= found
        return True

    def provably_safe(self, counting=True):
        with Formula(self, self.opened, counting) as puzzle:
            candidates = self.safe - self.opened
            beyond = candidates - puzzle.frontier
            found = {cell for cell in candidates - beyond if not puzzle.allows(cell, mine=True)}
            if counting and beyond and not puzzle.allows(min(beyond), mine=True):
                found |= beyond
            return found

    def must_be(self, cell, mine):
        """Return whether the cell is provably a mine, or provably safe if `mine` is false."""
        # The nearby numbers are tried first, only because that is quicker.
        near = self.opened.intersection(self.around[cell])
        near = self.opened.intersection(
            far for clue in near for other in self.around[clue] for far in self.around[other]
        )
        for clues, counting in (near, False), (self.opened, False), (self.opened, True):
            with Formula(self, clues, counting) as puzzle:
                if not puzzle.allows(cell, mine=not mine):
                    return True
        return False


class Formula:
    """Encodes the numbers at `clues` as clauses. With `counting`, it adds the total of mines."""

    def __init__(self, board, clues, counting):
        self.board, self.counting = board, counting
        self.ids, self.solver = formula.IDPool(), solvers.Glucose4()
        self.frontier = {cell for clue in clues for cell in board.around[clue]} - board.opened
        for cell in self.frontier:
            mine, plus, minus = (self.ids.id((kind, cell)) for kind in "m*-")
            clauses = [[-mine, plus, minus], [mine, -plus], [mine, -minus], [-plus, -minus]]
            self.solver.append_formula(clauses + [[-minus]] * ("-" not in board.signs))
        for clue in clues:
            self.add_number(clue)
        if counting:
            self.add_count()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.solver.delete()

    def variables(self, kind, cells):
        return [self.ids.id((kind, cell)) for cell in cells]

    def at_most(self, literals, bound, unless=()):
        if bound < 0:
            self.solver.add_clause(list(unless))
        elif len(literals) <= 8:  # Of any bound + 1 of them, one must be false.
            for group in combinations([-literal for literal in literals], bound + 1):
                self.solver.add_clause([*group, *unless])
        elif bound < len(literals):
            # A sequential counter is quicker to build, but takes literals × bound clauses.
            encoding = card.EncType.seqcounter if len(literals) < 100 else card.EncType.kmtotalizer
            counter = card.CardEnc.atmost(literals, bound, vpool=self.ids, encoding=encoding)
            self.solver.append_formula([[*clause, *unless] for clause in counter.clauses])

    def add_number(self, clue):
        cells = [cell for cell in self.board.around[clue] if cell in self.frontier]
        letters = [self.board.letters[cell] for cell in cells]
        mines = self.variables("m", cells)
        if set(letters) <= {"."}:
            self.solver.append_formula([[-mine] for mine in mines])
            return
        self.solver.add_clause(mines)
        literals, total = self.variables("*", cells), letters.count("*")
        if "-" in self.board.signs:
            literals += [-minus for minus in self.variables("-", cells)]
            total += len(cells) - letters.count("-")
        self.at_most(literals, total)
        self.at_most([-literal for literal in literals], len(literals) - total)

    def add_count(self):
        board, mines = self.board, self.variables("m", self.frontier)
        total = sum(board.totals.values())
        beyond = len(board.letters) - len(board.opened) - len(mines)
        for sign, count in board.totals.items():
            self.at_most(self.variables(sign, self.frontier), count)
        empties, most_empty = [-mine for mine in mines], len(mines) - (total - beyond)
        self.at_most(empties, most_empty)
        self.at_most(mines, total - 1, unless=[-self.ids.id(("beyond", True))])
        self.at_most(empties, most_empty - 1, unless=[-self.ids.id(("beyond", False))])

    def allows(self, cell, mine):
        """Return whether some layout that fits has a mine, or has none, in this cell."""
        if cell in self.frontier:
            return self.solver.solve([self.ids.id(("m", cell)) * (1 if mine else -1)])
        return not self.counting or self.solver.solve([self.ids.id(("beyond", mine))])
