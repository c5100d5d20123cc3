"""The tables, and a game to and from its row.

Moments are milliseconds since 1970 in UTC: SQLite would drop a datetime's zone.
"""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Any

from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import (
    BigInteger,
    Double,
    Enum,
    ForeignKey,
    Index,
    MetaData,
    String,
    Text,
    false,
    text,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from game.errors import NotAllowed
from game.figures import Figures
from game.layout import Layout
from game.levels import Settings
from game.messages import msg
from game.rules import Game
from game.sources import Ranking, Source
from game.sources import Unranked as Unranked
from game.variants import VARIANTS, Mines
from game.view import State

Milliseconds = Annotated[int, mapped_column(BigInteger)]
Word = Annotated[str, mapped_column(String(64))]
_READY = text("state = 'ready'")
HAS_CHORES = text("is_deleted OR naming IS NOT NULL")


class Base(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_name)s",
            "ix": "ix_%(table_name)s_%(column_0_name)s",
        }
    )


db = SQLAlchemy(model_class=Base, session_options={"expire_on_commit": False})


def _belongs_to(column: str) -> ForeignKey:
    return ForeignKey(column, ondelete="CASCADE")


def _stored_as_text(choices: type[StrEnum]) -> Enum:
    values = [choice.value for choice in choices]
    return Enum(choices, native_enum=False, length=16, values_callable=lambda _: values)


class Player(Base):
    __tablename__ = "players"
    __table_args__ = (
        Index("ix_players_with_chores", "id", sqlite_where=HAS_CHORES, postgresql_where=HAS_CHORES),
    )

    id: Mapped[Word] = mapped_column(primary_key=True)
    """A hash of the browser's cookie."""
    name: Mapped[str | None] = mapped_column(Text)
    is_deleted: Mapped[bool] = mapped_column(server_default=false())
    """Their rows are hidden, and are being removed."""
    naming: Mapped[str | None] = mapped_column(Text)
    """The name that their anonymous scores are being given."""
    revision: Mapped[int] = mapped_column(BigInteger, server_default="0")
    """Rises whenever one of their games changes its state or is unranked."""
    tallied_until: Mapped[Milliseconds | None]
    """Their tally holds the games made up to this moment. Without one, it doesn't hold."""


class Tally(Base):
    """The statistics of a player's older games."""

    __tablename__ = "tallies"

    player_id: Mapped[Word] = mapped_column(_belongs_to("players.id"), primary_key=True)
    summaries: Mapped[str] = mapped_column(Text)
    """JSON: each kind of game, and its summary."""


class GameRecord(Base):
    """A game's present state, so that a move never replays its history.

    Load and save it through `web/store/games.py`.
    """

    __tablename__ = "games"
    __table_args__ = (
        Index("ix_games_of_player", "player_id", "created_at"),
        Index("ix_games_by_source", "player_id", "source", "created_at"),
        Index("ix_games_unstarted", "created_at", sqlite_where=_READY, postgresql_where=_READY),
    )

    id: Mapped[Word] = mapped_column(primary_key=True)
    player_id: Mapped[Word] = mapped_column(_belongs_to("players.id"))
    created_at: Mapped[Milliseconds]
    source: Mapped[Source] = mapped_column(_stored_as_text(Source), server_default=Source.DEALT)

    level: Mapped[Word]
    variant: Mapped[Word]
    no_guess: Mapped[bool]
    width: Mapped[int]
    height: Mapped[int]
    positive_mines: Mapped[int]
    negative_mines: Mapped[int]
    start: Mapped[int | None]
    unranked: Mapped[Unranked | None] = mapped_column(_stored_as_text(Unranked))
    day: Mapped[Word | None]
    """For an attempt at a daily board: its date."""
    secret_until: Mapped[Milliseconds | None]
    """For any game on a daily board's layout: the end of that day."""

    state: Mapped[State] = mapped_column(_stored_as_text(State))
    moves: Mapped[int]
    clock_ms: Mapped[Milliseconds]
    """What the clock read at `updated_at`."""
    updated_at: Mapped[Milliseconds]
    bbbv: Mapped[int | None]
    bbbv_cleared: Mapped[int | None]

    layout: Mapped[str | None] = mapped_column(Text)
    cells: Mapped[str] = mapped_column(Text)
    """Empty once the game is pruned."""

    loaded_at = 0
    """What the shared clock read when the row was loaded. It is not stored."""

    @classmethod
    def new(
        cls, settings: Settings, game: Game, now: int, source: Source = Source.DEALT
    ) -> "GameRecord":
        record = cls(
            source=source,
            created_at=now,
            updated_at=now,
            clock_ms=0,
            level=settings.level,
            variant=settings.variant.name,
            no_guess=settings.no_guess,
            width=settings.width,
            height=settings.height,
            positive_mines=settings.mines.positive,
            negative_mines=settings.mines.negative,
            start=game.start,
            unranked=source.unranked(is_preset=settings.is_preset),
        )
        record.store(game, now)
        return record

    @classmethod
    def of_row(cls, row: Iterable[tuple[str, Any]]) -> "GameRecord":
        """From the driver's own values, without the ORM's bookkeeping for each."""
        record = cls()
        values = vars(record)
        values.update(row)
        values["state"], values["no_guess"] = State(values["state"]), bool(values["no_guess"])
        values["unranked"] = values["unranked"] and Unranked(values["unranked"])
        values["source"] = Source(values["source"])
        values["_saved"] = dict(values)
        return record

    def take_changes(self, columns: Sequence[str]) -> list[str]:
        """The columns that changed since the row was loaded, or since the last call."""
        values = vars(self)
        saved = values.setdefault("_saved", {})
        changed = [name for name in columns if saved.get(name, ...) != values.get(name, ...)]
        saved.update((name, values[name]) for name in changed)
        return changed

    def row(self, columns: Sequence[str]) -> dict[str, Any]:
        values = zip(columns, map(vars(self).get, columns), strict=True)
        return {name: str(value) if isinstance(value, StrEnum) else value for name, value in values}

    @cached_property
    def settings(self) -> Settings:
        mines = Mines(self.positive_mines, self.negative_mines)
        variant = VARIANTS[self.variant]
        return Settings(self.level, variant, self.width, self.height, mines, self.no_guess)

    @property
    def figures(self) -> Figures | None:
        if self.bbbv is None or self.bbbv_cleared is None:
            return None
        return Figures(self.clock_ms, self.moves, self.bbbv, self.bbbv_cleared)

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
        game.must_use_start = self.source.rules.must_use_start
        return game

    def store(self, game: Game, now: int) -> None:
        values = vars(self)  # The ORM would note each change, and no session reads its notes.
        values["clock_ms"] = self.elapsed_ms(now)
        if self.state is State.PLAYING and now < self.updated_at:
            self.unrank(Unranked.CLOCK)
        day_is_over = self.secret_until is not None and now >= self.secret_until
        if day_is_over and self.source.rules.ranking is Ranking.OF_DAY:
            self.unrank(Unranked.LATE)
        cells = game.cells.decode("ascii")
        values.update(updated_at=now, state=game.state, moves=game.moves, cells=cells)
        if game.layout:
            values["layout"] = game.layout.text
            if game.state.is_over:
                self.bbbv = game.layout.bbbv
                is_won = game.state is State.WON
                self.bbbv_cleared = self.bbbv if is_won else game.layout.bbbv_cleared(game.is_open)

    def elapsed_ms(self, now: int) -> int:
        running = max(0, now - self.updated_at) if self.state is State.PLAYING else 0
        return self.clock_ms + running

    def is_secret(self, now: int) -> bool:
        return self.secret_until is not None and now < self.secret_until

    def unrank(self, reason: Unranked) -> None:
        self.unranked = self.unranked or reason


class LoggedBatch(Base):
    """The moves of one request. The key keeps a batch from being played twice."""

    __tablename__ = "batches"
    __table_args__ = ({"sqlite_with_rowid": False},)

    game_id: Mapped[Word] = mapped_column(_belongs_to("games.id"), primary_key=True)
    id: Mapped[Word] = mapped_column(primary_key=True)
    first_move: Mapped[int]
    """Its first move's place in the game's log, from 1."""
    clock_ms: Mapped[Milliseconds]
    moves: Mapped[str] = mapped_column(Text)


class JudgedMove(Base):
    """One line of a game's review."""

    __tablename__ = "judgements"
    __table_args__ = ({"sqlite_with_rowid": False},)

    game_id: Mapped[Word] = mapped_column(_belongs_to("games.id"), primary_key=True)
    move: Mapped[int] = mapped_column(primary_key=True)
    verdict: Mapped[Word]
    odds: Mapped[float | None] = mapped_column(Double)
    best_odds: Mapped[float | None] = mapped_column(Double)
    reason: Mapped[str] = mapped_column(Text)
    """Why another cell was safe, in English. Only rows from before `proof` have one."""
    marks: Mapped[str] = mapped_column(Text)
    """JSON: each marked cell's place in reading order, and its mark."""
    proof: Mapped[str | None] = mapped_column(Text)
    """JSON: the `Proof` that another cell was safe."""

    @property
    def had_safe_cell(self) -> bool:
        return bool(self.reason or self.proof)


class DailyBoard(Base):
    __tablename__ = "daily_boards"

    day: Mapped[Word] = mapped_column(primary_key=True)
    layout: Mapped[str] = mapped_column(Text)
    start: Mapped[int]


class Score(Base):
    """A ranked win. Ids rise with time, so they settle ties, and none is used twice."""

    __tablename__ = "scores"
    __table_args__ = (
        Index("ix_scores_of_player", "player_id", "name", "ranking", "ms", "id"),
        {"sqlite_autoincrement": True},
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[Word] = mapped_column(_belongs_to("games.id"), unique=True)
    player_id: Mapped[Word] = mapped_column(_belongs_to("players.id"))
    name: Mapped[str | None] = mapped_column(Text)
    ranking: Mapped[Word]
    """The table that it enters, such as `expert/classic/random`."""
    ms: Mapped[Milliseconds]
    bbbv: Mapped[int]
    won_at: Mapped[Milliseconds]


class Standing(Base):
    """The best score of one player and name in one table and period.

    It can be worked out from the scores. It is kept so that the top of a table is the start of
    an index, and a rank is a count over it.
    """

    __tablename__ = "standings"
    __table_args__ = (
        Index("ix_standings_in_order", "ranking", "period", "ms", "score_id"),
        {"sqlite_with_rowid": False},
    )

    player_id: Mapped[Word] = mapped_column(primary_key=True)
    ranking: Mapped[Word] = mapped_column(primary_key=True)
    period: Mapped[Word] = mapped_column(primary_key=True)
    name_key: Mapped[str] = mapped_column(Text, primary_key=True)
    ms: Mapped[Milliseconds]
    score_id: Mapped[int] = mapped_column(_belongs_to("scores.id"), index=True)
