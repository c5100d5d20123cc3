"""Converts a game to and from the columns of its database row."""

from functools import cached_property
from typing import TYPE_CHECKING

from game.errors import NotAllowed
from game.layout import Layout
from game.levels import Settings, current_level_name
from game.messages import msg
from game.metrics import Metrics
from game.rules import Game
from game.sources import Ranking, Source, Unranked
from game.variants import VARIANTS, Mines
from game.view import State


class StoredGame:
    """Gives a game's row its methods. `models.GameRecord` declares and explains the columns."""

    if TYPE_CHECKING:
        source: Source
        level: str
        variant: str
        no_guess: bool
        width: int
        height: int
        positive_mines: int
        negative_mines: int
        start: int | None
        unranked: Unranked | None
        secret_until: int | None
        state: State
        moves: int
        turned_flags: int
        has_flagged: bool | None
        started_at: int | None
        clock_ms: int
        created_at: int
        updated_at: int
        bbbv: int | None
        bbbv_cleared: int | None
        layout: str | None
        cells: str

    loaded_at: int = 0
    """This is the time on the game clock when the row was loaded. It is not stored."""

    @property
    def is_layout_secret(self) -> bool:
        """Return whether the layout is kept even from the game's own player, also after a loss.

        That holds for a try in a running round, and for today's daily attempt unless it was won.
        """
        if self.source is Source.DAILY:
            return self.is_on_todays_board and self.state is not State.WON
        return self.is_in_running_round

    @property
    def is_on_todays_board(self) -> bool:
        """Return whether this is an attempt at today's daily board, or an old copy of one."""
        return not self.source.rules.has_deadline and self.is_secret(self.loaded_at)

    @property
    def is_in_running_round(self) -> bool:
        return self.source.rules.has_deadline and self.is_secret(self.loaded_at)

    @property
    def is_past_deadline(self) -> bool:
        return self.source.rules.has_deadline and not self.is_secret(self.loaded_at)

    @property
    def ran_out_of_time(self) -> bool:
        """Return whether the game was begun, but its race round ended before it did."""
        return self.state is State.PLAYING and self.is_past_deadline

    @property
    def begun_at(self) -> int | None:
        """Return when the first cell was opened.

        For an old row with no `started_at`, estimate it.
        """
        if self.state is State.READY:
            return None
        estimate = self.created_at if self.unranked else self.updated_at - self.clock_ms
        return self.started_at or estimate

    @cached_property
    def settings(self) -> Settings:
        mines = Mines(self.positive_mines, self.negative_mines)
        variant = VARIANTS[self.variant]
        level = current_level_name(self.level, (self.variant, self.width, self.height, mines.total))
        return Settings(level, variant, self.width, self.height, mines, self.no_guess)

    @property
    def metrics(self) -> Metrics | None:
        if self.bbbv is None or self.bbbv_cleared is None:
            return None
        return Metrics(self.clock_ms, self.moves - self.turned_flags, self.bbbv, self.bbbv_cleared)

    @property
    def is_pruned(self) -> bool:
        return not self.cells

    def load(self) -> Game:
        if self.is_pruned:
            raise NotAllowed(
                msg("This game is old, and its board and moves have been cleared away.")
            )
        settings = self.settings
        grid = settings.grid
        layout = Layout(grid, self.layout) if self.layout else None
        cells = bytearray(self.cells, "ascii")
        game = Game(grid, settings.mines, cells, layout, self.state, self.moves, self.start)
        game.turned_flags, game.has_flagged = self.turned_flags, bool(self.has_flagged)
        game.must_use_start = self.source.rules.must_use_start
        game.hides_mines = self.state is State.LOST and self.is_layout_secret
        return game

    def store(self, game: Game, now: int) -> None:
        game.hides_mines = game.state is State.LOST and self.is_layout_secret
        self.clock_ms = self.elapsed_ms(now)
        if self.state is State.READY and game.state is not State.READY:
            self.started_at = now
        if self.state is State.PLAYING and now < self.updated_at:
            self.unrank(Unranked.CLOCK)
        day_is_over = self.secret_until is not None and now >= self.secret_until
        if day_is_over and self.source.rules.ranking is Ranking.OF_DAY:
            self.unrank(Unranked.LATE)
        self.updated_at, self.state, self.moves = now, game.state, game.moves
        self.cells = game.cells.decode("ascii")
        self.turned_flags, self.has_flagged = game.turned_flags, game.has_flagged
        if game.layout:
            self.layout = game.layout.text
            if game.state.is_over:
                self.bbbv = game.layout.bbbv
                is_won = game.state is State.WON
                self.bbbv_cleared = self.bbbv if is_won else game.layout.bbbv_cleared(game.is_open)

    def elapsed_ms(self, now: int) -> int:
        if self.secret_until is not None and self.source.rules.has_deadline:
            now = min(now, self.secret_until)
        running = max(0, now - self.updated_at) if self.state is State.PLAYING else 0
        return self.clock_ms + running

    def is_secret(self, now: int) -> bool:
        return self.secret_until is not None and now < self.secret_until

    def unrank(self, reason: Unranked) -> None:
        self.unranked = self.unranked or reason
