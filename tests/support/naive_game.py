"""A second, very plain implementation of the rules, which shares no code with the real one."""

VALUES = {".": 0, "*": 1, "-": -1}


class NaiveBoard:
    def __init__(self, rows, variant):
        self.is_knight = "knight" in variant
        self.value = {(x, y): VALUES[c] for y, row in enumerate(rows) for x, c in enumerate(row)}
        self.safe = {cell for cell, value in self.value.items() if value == 0}

    def touch(self, a, b):
        dx, dy = abs(a[0] - b[0]), abs(a[1] - b[1])
        return dx * dy == 2 if self.is_knight else max(dx, dy) == 1

    def neighbours(self, cell):
        return [other for other in self.value if self.touch(cell, other)]

    def is_blank(self, cell):
        return cell in self.safe and all(other in self.safe for other in self.neighbours(cell))

    def number(self, cell):
        if self.is_blank(cell):
            return None
        return sum(self.value[other] for other in self.neighbours(cell))

    def cascade(self, start, flagged=()):
        opened = {start}
        while True:
            beside = {n for cell in opened if self.is_blank(cell) for n in self.neighbours(cell)}
            grown = opened | beside.difference(flagged)
            if grown == opened:
                return opened
            opened = grown

    def bbbv(self):
        """Clear the board, blanks first, and return the number of clicks."""
        opened, clicks = set(), 0
        for cell in sorted(self.safe, key=self.is_blank, reverse=True):
            if cell not in opened:
                opened |= self.cascade(cell)
                clicks += 1
        return clicks
