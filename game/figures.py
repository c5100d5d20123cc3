"""How well a finished game was played."""

from collections import Counter
from dataclasses import dataclass

from game.moves import Action
from game.replay import Recording
from game.symbols import FLAG_SIGNS


@dataclass(frozen=True)
class Figures:
    ms: int
    moves: int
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
        """The time for the whole board at this 3BV/s. None if there is no pace to go by."""
        return round(self.ms * self.bbbv / self.bbbv_cleared) if self.speed else None


@dataclass(frozen=True)
class MoveCounts:
    """Question marks, and taking a mark off or changing its sign, are in none of the counts."""

    reveals: int
    flags: int
    chords: int
    wasted: int
    """Moves of any kind that changed nothing. The other counts leave them out."""

    @classmethod
    def of(cls, recording: Recording) -> "MoveCounts":
        game, made, flags, wasted = recording.new_game(), Counter[Action](), 0, 0
        for _, move in recording.moves():
            cell = game.grid.cell(move.x, move.y)
            had_flag = game.cells[cell] in FLAG_SIGNS
            if (outcome := game.play(move)) and outcome.changed:
                made[move.action] += 1
                flags += game.cells[cell] in FLAG_SIGNS and not had_flag
            else:
                wasted += 1
        return cls(made[Action.REVEAL], flags, made[Action.CHORD], wasted)


def bbbv_per_second(bbbv: int, ms: int) -> float | None:
    """None for a game that took no time."""
    return bbbv * 1000 / ms if ms else None
