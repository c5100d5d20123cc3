"""Measures how well a finished game was played."""

from collections import Counter
from dataclasses import dataclass

from game.moves import Action
from game.replay import Recording
from game.symbols import FLAG_SIGNS


@dataclass(frozen=True)
class Metrics:
    ms: int
    moves: int
    """Placing a negative flag counts as one move, though it takes two presses."""
    bbbv: int
    bbbv_cleared: int

    @property
    def speed(self) -> float | None:
        return bbbv_per_second(self.bbbv_cleared, self.ms)

    @property
    def efficiency(self) -> float:
        return self.bbbv_cleared / self.moves

    @property
    def projected_ms(self) -> int | None:
        """Return the time that the whole board would take at this speed, or None with no speed."""
        return round(self.ms * self.bbbv / self.bbbv_cleared) if self.speed else None


@dataclass(frozen=True)
class MoveCounts:
    """Counts a game's moves by kind. The counts add up to `Metrics.moves`."""

    reveals: int
    flags: int
    changed_marks: int
    """This counts the marks that were taken off, and the question marks that were placed."""
    chords: int
    wasted: int
    """This counts the moves that changed nothing. The other counts leave them out."""

    @classmethod
    def from_recording(cls, recording: Recording) -> "MoveCounts":
        game, made, flags, wasted = recording.new_game(), Counter[Action](), 0, 0
        for _, move in recording.moves():
            cell = game.grid.cell(move.x, move.y)
            had_flag = game.cells[cell] in FLAG_SIGNS
            if (outcome := game.play(move)) and outcome.changed:
                made[move.action] += 1
                flags += game.cells[cell] in FLAG_SIGNS and not had_flag
            else:
                wasted += 1
        reveals, chords = made[Action.REVEAL], made[Action.CHORD]
        changed_marks = made.total() - reveals - chords - flags - game.turned_flags
        return cls(reveals, flags, changed_marks, chords, wasted)


def bbbv_per_second(bbbv: int, ms: int) -> float | None:
    """Return the speed in 3BV/s, or None for a game that took no time."""
    return bbbv * 1000 / ms if ms else None
