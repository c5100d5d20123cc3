"""The tables.

Moments are milliseconds since 1970 in UTC: SQLite would drop a datetime's zone.
"""

from enum import StrEnum
from typing import Annotated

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
    TextClause,
    false,
    text,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from game.levels import Settings
from game.rules import Game
from game.serialization import StoredGame
from game.sources import Source, Unranked
from game.view import State

Milliseconds = Annotated[int, mapped_column(BigInteger)]
DefaultFalse = Annotated[bool, mapped_column(server_default=false())]
ShortText = Annotated[str, mapped_column(String(64))]
_READY = text("state = 'ready'")
_NAMED = text("name IS NOT NULL")
IS_NOTABLE = text("is_notable")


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


def _outlives(column: str) -> ForeignKey:
    return ForeignKey(column, ondelete="SET NULL")


def _partial_index(name: str, column: str, where: TextClause) -> Index:
    """A database uses it only for a query that spells the condition in the same way."""
    return Index(name, column, sqlite_where=where, postgresql_where=where)


def _stored_as_text(choices: type[StrEnum]) -> Enum:
    values = [choice.value for choice in choices]
    return Enum(choices, native_enum=False, length=16, values_callable=lambda _: values)


class Player(Base):
    __tablename__ = "players"
    __table_args__ = (
        _partial_index("ix_players_newly_named", "named_at", text("named_at IS NOT NULL")),
    )

    id: Mapped[ShortText] = mapped_column(primary_key=True)
    """The id of the device that they began on."""
    name: Mapped[str | None] = mapped_column(Text)
    named_at: Mapped[Milliseconds | None]
    """When they last chose a new name."""
    is_blocked: Mapped[DefaultFalse]
    """The operator keeps them out of the tables."""


class Device(Base):
    """A browser. One that has no row is the only device of the player with its id."""

    __tablename__ = "devices"

    id: Mapped[ShortText] = mapped_column(primary_key=True)
    """A hash of its cookie."""
    player_id: Mapped[ShortText] = mapped_column(_belongs_to("players.id"), index=True)
    label: Mapped[ShortText]
    """The kind of browser and system, such as `Firefox · Android`. Empty if they are unknown."""
    linked_at: Mapped[Milliseconds]
    is_signed_out: Mapped[DefaultFalse]
    """The row stays, or a player's first device would be theirs again."""


class DeviceCode(Base):
    """It makes a browser one of the player's devices."""

    __tablename__ = "device_codes"

    hash: Mapped[ShortText] = mapped_column(primary_key=True)
    player_id: Mapped[ShortText] = mapped_column(_belongs_to("players.id"), index=True)
    created_at: Mapped[Milliseconds]
    expires_at: Mapped[Milliseconds | None] = mapped_column(index=True)
    """A link code's end. A recovery code has none."""


class GameRecord(StoredGame, Base):
    """A game's present state, so that a move never replays its history."""

    __tablename__ = "games"
    __table_args__ = (
        Index("ix_games_of_player", "player_id", "created_at"),
        Index("ix_games_by_source", "player_id", "source", "created_at"),
        _partial_index("ix_games_unstarted", "created_at", _READY),
        Index("ix_games_named", "player_id", "name", sqlite_where=_NAMED, postgresql_where=_NAMED),
    )

    id: Mapped[ShortText] = mapped_column(primary_key=True)
    player_id: Mapped[ShortText] = mapped_column(_belongs_to("players.id"))
    created_at: Mapped[Milliseconds] = mapped_column(index=True)
    source: Mapped[Source] = mapped_column(_stored_as_text(Source), server_default=Source.DEALT)
    name: Mapped[str | None] = mapped_column(Text)
    """The name that it was played or saved under. A game with a score bears the score's instead."""

    level: Mapped[ShortText]
    variant: Mapped[ShortText]
    no_guess: Mapped[bool]
    width: Mapped[int]
    height: Mapped[int]
    positive_mines: Mapped[int]
    negative_mines: Mapped[int]
    start: Mapped[int | None]
    unranked: Mapped[Unranked | None] = mapped_column(_stored_as_text(Unranked))
    day: Mapped[ShortText | None]
    """For an attempt at a daily board: its date."""
    secret_until: Mapped[Milliseconds | None]
    """For an attempt at a daily board: the end of that day. In a race: of its round."""

    state: Mapped[State] = mapped_column(_stored_as_text(State))
    moves: Mapped[int]
    turned_flags: Mapped[int] = mapped_column(server_default="0")
    """How many of the moves turned a flag into a negative one. The figures leave those out."""
    started_at: Mapped[Milliseconds | None]
    """When its first cell was opened. Games from before schema 0010 have none."""
    clock_ms: Mapped[Milliseconds]
    """What the clock read at `updated_at`."""
    updated_at: Mapped[Milliseconds]
    bbbv: Mapped[int | None]
    bbbv_cleared: Mapped[int | None]

    layout: Mapped[str | None] = mapped_column(Text)
    cells: Mapped[str] = mapped_column(Text)
    """Empty once the game is pruned."""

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
            unranked=source.unranked_reason(is_preset=settings.is_preset),
        )
        record.store(game, now)
        return record


class LoggedBatch(Base):
    """The moves of one request. The key keeps a batch from being played twice."""

    __tablename__ = "batches"
    __table_args__ = ({"sqlite_with_rowid": False},)

    game_id: Mapped[ShortText] = mapped_column(_belongs_to("games.id"), primary_key=True)
    id: Mapped[ShortText] = mapped_column(primary_key=True)
    first_move: Mapped[int]
    """Its first move's place in the game's log, from 1."""
    clock_ms: Mapped[Milliseconds]
    moves: Mapped[str] = mapped_column(Text)


class ReviewedMove(Base):
    """One line of a game's review."""

    __tablename__ = "judgements"
    __table_args__ = ({"sqlite_with_rowid": False},)

    game_id: Mapped[ShortText] = mapped_column(_belongs_to("games.id"), primary_key=True)
    move: Mapped[int] = mapped_column(primary_key=True)
    verdict: Mapped[ShortText]
    odds: Mapped[float | None] = mapped_column(Double)
    best_odds: Mapped[float | None] = mapped_column(Double)
    reason: Mapped[str] = mapped_column(Text)
    """Why another cell was safe, in English. Only rows from before `proof` have one."""
    marks: Mapped[str] = mapped_column(Text)
    """JSON: each marked cell's place in reading order, and its mark."""
    proof: Mapped[str | None] = mapped_column(Text)
    """JSON: the `Proof` that another cell was safe."""
    explanation: Mapped[str | None] = mapped_column(Text)
    """JSON: what could have been known of the cell that exploded."""

    @property
    def had_safe_cell(self) -> bool:
        return bool(self.reason or self.proof)


class DailyBoard(Base):
    __tablename__ = "daily_boards"

    day: Mapped[ShortText] = mapped_column(primary_key=True)
    layout: Mapped[str] = mapped_column(Text)
    start: Mapped[int]


class Score(Base):
    """A ranked win. Ids rise with time, so they settle ties, and none is used twice."""

    __tablename__ = "scores"
    __table_args__ = (
        Index("ix_scores_of_player", "player_id", "name", "ranking", "ms", "id"),
        _partial_index("ix_scores_notable", "id", IS_NOTABLE),
        _partial_index("ix_scores_hidden", "hidden_by", text("hidden_by IS NOT NULL")),
        {"sqlite_autoincrement": True},
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[ShortText] = mapped_column(_belongs_to("games.id"), unique=True)
    player_id: Mapped[ShortText] = mapped_column(_belongs_to("players.id"))
    name: Mapped[str | None] = mapped_column(Text)
    ranking: Mapped[ShortText]
    """The table that it enters, such as `expert/classic/random`."""
    ms: Mapped[Milliseconds]
    bbbv: Mapped[int]
    won_at: Mapped[Milliseconds]
    is_program: Mapped[DefaultFalse]
    """It was too fast for a person, and is listed apart."""
    is_settled: Mapped[DefaultFalse]
    """The operator has said whose it is, so it is not judged again."""
    is_notable: Mapped[DefaultFalse]
    """It entered the top ten of a table, so the operator is shown it."""
    hidden_by: Mapped[int | None]
    """The id of the action that took it out of the tables."""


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

    player_id: Mapped[ShortText] = mapped_column(primary_key=True)
    ranking: Mapped[ShortText] = mapped_column(primary_key=True)
    period: Mapped[ShortText] = mapped_column(primary_key=True)
    name_key: Mapped[str] = mapped_column(Text, primary_key=True)
    ms: Mapped[Milliseconds]
    score_id: Mapped[int] = mapped_column(_belongs_to("scores.id"), index=True)


class BlockedName(Base):
    __tablename__ = "blocked_names"

    key: Mapped[str] = mapped_column(Text, primary_key=True)
    """The name without its case, spaces and accents."""


class AdminAction(Base):
    """Something that the operator did, with what it takes to undo it."""

    __tablename__ = "actions"
    __table_args__ = (
        Index("ix_actions_in_order", "part_of", "id"),
        {"sqlite_autoincrement": True},
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    kind: Mapped[ShortText]
    at: Mapped[Milliseconds]
    undone_at: Mapped[Milliseconds | None]
    player_id: Mapped[ShortText | None] = mapped_column(_belongs_to("players.id"), index=True)
    """Whom it concerns. It is deleted with their data."""
    details: Mapped[str] = mapped_column(Text)
    """JSON."""
    part_of: Mapped[int] = mapped_column(server_default="0")
    """An action on many players has a part for each, which holds its id here. Otherwise 0."""


class RevokedSignIn(Base):
    """An operator's cookie that was signed out. It is refused until it would have expired."""

    __tablename__ = "ended_sign_ins"

    expires_at: Mapped[Milliseconds] = mapped_column(primary_key=True, autoincrement=False)
    """The expiry that the cookie holds, which tells it from the others."""


class PuzzleRecord(Base):
    __tablename__ = "puzzles"
    __table_args__ = (
        Index("ix_puzzles_of_player", "player_id", "created_at"),
        Index("ix_puzzles_of_game", "game_id", "move", unique=True),
    )

    id: Mapped[ShortText] = mapped_column(primary_key=True)
    player_id: Mapped[ShortText] = mapped_column(_belongs_to("players.id"))
    created_at: Mapped[Milliseconds]
    """When it was made, or when its answer was last shown."""
    game_id: Mapped[ShortText | None] = mapped_column(_belongs_to("games.id"))
    """If it is from one of the player's games. It is the position before `move`."""
    move: Mapped[int | None]
    position: Mapped[str] = mapped_column(Text)
    """JSON: what is shown, and its answers."""
    grade: Mapped[int]
    tries: Mapped[int]
    solved_at: Mapped[Milliseconds | None]
    is_answer_shown: Mapped[DefaultFalse]


class PuzzleProgress(Base):
    """How a player is doing at the puzzles."""

    __tablename__ = "learners"

    player_id: Mapped[ShortText] = mapped_column(_belongs_to("players.id"), primary_key=True)
    grade: Mapped[int]
    run: Mapped[int]
    """Puzzles in a row at this grade: solved at the first try if above 0, missed if below."""
    streak: Mapped[int]
    longest_streak: Mapped[int]
    solved: Mapped[int]


class LessonProgress(Base):
    __tablename__ = "lesson_progress"

    player_id: Mapped[ShortText] = mapped_column(_belongs_to("players.id"), primary_key=True)
    lesson: Mapped[ShortText] = mapped_column(primary_key=True)
    solved: Mapped[int]
    """How many of its steps, from the first."""


class Race(Base):
    __tablename__ = "races"

    code: Mapped[ShortText] = mapped_column(primary_key=True)
    host_id: Mapped[ShortText | None] = mapped_column(_outlives("players.id"), index=True)
    """None once the host has deleted their data, which ends the race."""
    level: Mapped[ShortText]
    variant: Mapped[ShortText]
    minutes: Mapped[int]
    """These three are for the next round."""
    rounds: Mapped[int]
    revision: Mapped[int]
    """Rises with every change to the race, its members or its rounds."""
    is_closed: Mapped[bool]
    allows_programs: Mapped[bool]
    active_at: Mapped[Milliseconds] = mapped_column(index=True)
    """When its last round ends, or when it was made."""

    @property
    def has_ended(self) -> bool:
        return self.host_id is None


class RaceMember(Base):
    __tablename__ = "race_members"
    __table_args__ = (
        Index("ix_race_members_once", "player_id", "race_code", unique=True),
        Index("ix_race_members_named", "race_code", "name_key", unique=True),
    )

    id: Mapped[ShortText] = mapped_column(primary_key=True)
    race_code: Mapped[ShortText] = mapped_column(_belongs_to("races.code"))
    player_id: Mapped[ShortText] = mapped_column(_belongs_to("players.id"))
    name: Mapped[str] = mapped_column(Text)
    name_key: Mapped[str] = mapped_column(Text)
    first_round: Mapped[int]
    joined_at: Mapped[Milliseconds]


class RaceRound(Base):
    __tablename__ = "race_rounds"

    race_code: Mapped[ShortText] = mapped_column(_belongs_to("races.code"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    level: Mapped[ShortText]
    variant: Mapped[ShortText]
    layout: Mapped[str] = mapped_column(Text)
    start: Mapped[int]
    starts_at: Mapped[Milliseconds]
    ends_at: Mapped[Milliseconds]


class RaceTry(Base):
    """A member's game in a round."""

    __tablename__ = "race_tries"
    __table_args__ = (Index("ix_race_tries_of_round", "race_code", "round"),)

    game_id: Mapped[ShortText] = mapped_column(_belongs_to("games.id"), primary_key=True)
    race_code: Mapped[ShortText] = mapped_column(_belongs_to("races.code"))
    round: Mapped[int]
    number: Mapped[int]


class RaceResult(Base):
    """What one member did in a finished round. Places and points follow from these rows alone."""

    __tablename__ = "race_results"

    race_code: Mapped[ShortText] = mapped_column(_belongs_to("races.code"), primary_key=True)
    round: Mapped[int] = mapped_column(primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    """It counts the round's members in the order that they joined."""
    member_id: Mapped[ShortText | None] = mapped_column(_outlives("race_members.id"), index=True)
    game_id: Mapped[ShortText | None] = mapped_column(_outlives("games.id"), index=True)
    """Their best try. The columns below are the fields of a `Performance`."""
    share: Mapped[float] = mapped_column(Double)
    ms: Mapped[Milliseconds | None]
    mines_hit: Mapped[int]
    is_program: Mapped[bool]
