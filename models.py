"""The database's tables.

A time is stored as milliseconds since 1970 in UTC, because SQLite would drop a datetime's zone.
A change here needs a migration in migrations/versions/.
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
    true,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from game.levels import Settings
from game.rules import Game
from game.serialization import StoredGame
from game.solver.losses import is_poor_guess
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
    """Return a foreign key whose row is deleted along with the row that it points to."""
    return ForeignKey(column, ondelete="CASCADE")


def _outlives(column: str) -> ForeignKey:
    """Return a foreign key that becomes NULL when the row that it points to is deleted."""
    return ForeignKey(column, ondelete="SET NULL")


def _partial_index(name: str, column: str, where: TextClause) -> Index:
    """Index only the rows that match `where`. To use it, a query must repeat that condition."""
    return Index(name, column, sqlite_where=where, postgresql_where=where)


def _stored_as_text(choices: type[StrEnum]) -> Enum:
    """Return a column type that stores an enum as text, so a new value needs no migration."""
    values = [choice.value for choice in choices]
    return Enum(choices, native_enum=False, length=16, values_callable=lambda _: values)


class Player(Base):
    """Someone who plays. There is no sign-up: web/identity.py knows players by a cookie."""

    __tablename__ = "players"
    __table_args__ = (
        _partial_index("ix_players_newly_named", "named_at", text("named_at IS NOT NULL")),
    )

    id: Mapped[ShortText] = mapped_column(primary_key=True)
    """A player has the id of the device that they first played on."""
    name: Mapped[str | None] = mapped_column(Text)
    named_at: Mapped[Milliseconds | None]
    """This is when they last chose a new name."""
    is_blocked: Mapped[DefaultFalse]
    """The operator can block a player, which keeps their scores off the leaderboards."""


class Device(Base):
    """A browser that is linked to a player. A browser without a row is a player of its own."""

    __tablename__ = "devices"

    id: Mapped[ShortText] = mapped_column(primary_key=True)
    """The id is a hash of the browser's cookie."""
    player_id: Mapped[ShortText] = mapped_column(_belongs_to("players.id"), index=True)
    label: Mapped[ShortText]
    """It names the browser and system, such as `Firefox · Android`, or is empty if unknown."""
    linked_at: Mapped[Milliseconds]
    is_signed_out: Mapped[DefaultFalse]
    """The row is kept, since without it a player's first device would get that player back."""


class DeviceCode(Base):
    """A code that a player types in another browser, to link it as one of their devices."""

    __tablename__ = "device_codes"

    hash: Mapped[ShortText] = mapped_column(primary_key=True)
    player_id: Mapped[ShortText] = mapped_column(_belongs_to("players.id"), index=True)
    created_at: Mapped[Milliseconds]
    expires_at: Mapped[Milliseconds | None] = mapped_column(index=True)
    """A link code expires at this time. A recovery code has None, and never expires."""


class GameRecord(StoredGame, Base):
    """A game's current state, stored whole so that a move never has to replay the earlier ones.

    The methods that turn this row into a `Game` and back are in game/serialization.py.
    """

    __tablename__ = "games"
    __table_args__ = (
        Index("ix_games_of_player", "player_id", "created_at"),
        Index("ix_games_by_source", "player_id", "source", "created_at"),
        Index("ix_games_by_board", "player_id", "variant", "width", "height", "started_at"),
        _partial_index("ix_games_unstarted", "created_at", _READY),
        Index("ix_games_named", "player_id", "name", sqlite_where=_NAMED, postgresql_where=_NAMED),
    )

    id: Mapped[ShortText] = mapped_column(primary_key=True)
    player_id: Mapped[ShortText] = mapped_column(_belongs_to("players.id"))
    created_at: Mapped[Milliseconds] = mapped_column(index=True)
    source: Mapped[Source] = mapped_column(_stored_as_text(Source), server_default=Source.DEALT)
    name: Mapped[str | None] = mapped_column(Text)
    """This is the player's name for a finished game. A game with a score uses `Score.name`."""

    level: Mapped[ShortText]
    variant: Mapped[ShortText]
    no_guess: Mapped[bool]
    width: Mapped[int]
    height: Mapped[int]
    positive_mines: Mapped[int]
    negative_mines: Mapped[int]
    start: Mapped[int | None]
    """If the board tells the player where to click first, this is that cell."""
    unranked: Mapped[Unranked | None] = mapped_column(_stored_as_text(Unranked))
    """This says why a win would not enter a leaderboard, and is None if it would."""
    day: Mapped[ShortText | None]
    """An attempt at a daily board has that board's date here."""
    secret_until: Mapped[Milliseconds | None]
    """A daily board's layout is secret until its day ends, and a race's until its round ends."""
    original_id: Mapped[ShortText | None]
    """A game begun by "Play this board" has that game's id here, even after it is deleted."""

    state: Mapped[State] = mapped_column(_stored_as_text(State))
    moves: Mapped[int]
    turned_flags: Mapped[int] = mapped_column(server_default="0")
    """This counts the moves that turned a flag into a negative flag, which metrics leave out."""
    has_flagged: Mapped[bool | None]
    """This says whether any flag was placed. It is None for a game pruned before it was stored."""
    started_at: Mapped[Milliseconds | None]
    """This is when the first cell was revealed. Games from before migration 0010 have None."""
    clock_ms: Mapped[Milliseconds]
    """This is what the game's timer read at `updated_at`."""
    updated_at: Mapped[Milliseconds]
    bbbv: Mapped[int | None]
    """A board's 3BV is the fewest clicks that clear it without flags. It is set at the end."""
    bbbv_cleared: Mapped[int | None]

    layout: Mapped[str | None] = mapped_column(Text)
    """The layout says where the mines are. It is None until the first reveal deals them."""
    cells: Mapped[str] = mapped_column(Text)
    """Each cell's state is one character. Pruning an old game empties this to save space."""

    @classmethod
    def new(
        cls, settings: Settings, game: Game, now: int, source: Source = Source.DEALT
    ) -> "GameRecord":
        """Return an unsaved row for a game. The caller gives it an id and a player."""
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
    """The moves that one request sent. The primary key stops a resent batch being played twice."""

    __tablename__ = "batches"
    __table_args__ = ({"sqlite_with_rowid": False},)

    game_id: Mapped[ShortText] = mapped_column(_belongs_to("games.id"), primary_key=True)
    id: Mapped[ShortText] = mapped_column(primary_key=True)
    first_move: Mapped[int]
    """This is the number of the batch's first move within the game, counting from 1."""
    clock_ms: Mapped[Milliseconds]
    moves: Mapped[str] = mapped_column(Text)


class ReviewedMove(Base):
    """The solver's verdict on one move of a finished game, as the game's review shows it."""

    __tablename__ = "judgements"
    __table_args__ = ({"sqlite_with_rowid": False},)

    game_id: Mapped[ShortText] = mapped_column(_belongs_to("games.id"), primary_key=True)
    move: Mapped[int] = mapped_column(primary_key=True)
    verdict: Mapped[ShortText]
    odds: Mapped[float | None] = mapped_column(Double)
    best_odds: Mapped[float | None] = mapped_column(Double)
    win: Mapped[float | None] = mapped_column(Double)
    best_win: Mapped[float | None] = mapped_column(Double)
    """In an endgame, these are the chances of winning after this guess and after the best one."""
    reason: Mapped[str] = mapped_column(Text)
    """Old rows say here, in English, why another cell was safe. Newer rows use `proof`."""
    marks: Mapped[str] = mapped_column(Text)
    """This JSON gives the index and the mark of each cell that the review highlights."""
    proof: Mapped[str | None] = mapped_column(Text)
    """This JSON holds the proof that another cell was safe."""
    explanation: Mapped[str | None] = mapped_column(Text)
    """For a losing move, this JSON says what the player could have known about the cell."""

    @property
    def had_safe_cell(self) -> bool:
        return bool(self.reason or self.proof)

    @property
    def is_poor_guess(self) -> bool:
        return is_poor_guess(self.odds, self.best_odds, self.win, self.best_win)


class DailyBoard(Base):
    """The board that everyone is given on one day."""

    __tablename__ = "daily_boards"

    day: Mapped[ShortText] = mapped_column(primary_key=True)
    layout: Mapped[str] = mapped_column(Text)
    start: Mapped[int]


class Score(Base):
    """A ranked win. Ids rise with time and are never reused, so the lower id wins a tie."""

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
    """This names the leaderboard that the score enters, such as `expert/classic/random`."""
    ms: Mapped[Milliseconds]
    bbbv: Mapped[int]
    moves: Mapped[int] = mapped_column(server_default="1")
    has_flagged: Mapped[bool] = mapped_column(server_default=true())
    streak_id: Mapped[ShortText] = mapped_column(server_default="", index=True)
    """Wins with no lost or abandoned game between them share this id, which is the first game's."""
    won_at: Mapped[Milliseconds]
    is_program: Mapped[DefaultFalse]
    """A win that was too fast for a person is listed apart, as a program's."""
    is_settled: Mapped[DefaultFalse]
    """The operator has decided whether a person or a program won, so no check may change it."""
    is_notable: Mapped[DefaultFalse]
    """The score entered a top ten, so the moderation page lists it."""
    hidden_by: Mapped[int | None]
    """If the operator has hidden the score, this is the id of that `AdminAction`."""


class Standing(Base):
    """The best score of one player and name on one leaderboard, in one period and by one measure.

    These rows could be computed from the scores. They are stored so that one index can give both
    the top of a leaderboard and a player's rank quickly.
    """

    __tablename__ = "standings"
    __table_args__ = (
        Index("ix_standings_in_order", "ranking", "period", "measure", "sort_key", "score_id"),
        {"sqlite_with_rowid": False},
    )

    player_id: Mapped[ShortText] = mapped_column(primary_key=True)
    ranking: Mapped[ShortText] = mapped_column(primary_key=True)
    period: Mapped[ShortText] = mapped_column(primary_key=True)
    measure: Mapped[ShortText] = mapped_column(primary_key=True)
    """This names a row of `MEASURES` in web/scores/measures.py, such as `time` or `speed`."""
    name_key: Mapped[str] = mapped_column(Text, primary_key=True)
    sort_key: Mapped[float] = mapped_column(Double)
    """The lowest key is first. It is the measured figure, negated if a higher one is better."""
    score_id: Mapped[int] = mapped_column(_belongs_to("scores.id"), index=True)


class BlockedName(Base):
    """A name that the operator has forbidden."""

    __tablename__ = "blocked_names"

    key: Mapped[str] = mapped_column(Text, primary_key=True)
    """The key is the name in lower case, without spaces or accents."""


class AdminAction(Base):
    """Something that the operator did, with the details that are needed to undo it."""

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
    """This is the player whom the action affects. Deleting their data deletes it too."""
    details: Mapped[str] = mapped_column(Text)
    """The details are JSON."""
    part_of: Mapped[int] = mapped_column(server_default="0")
    """An action on many players has a child row for each, with the parent's id here, not 0."""


class RevokedSignIn(Base):
    """An operator's cookie that was signed out, and is refused until it expires."""

    __tablename__ = "ended_sign_ins"

    expires_at: Mapped[Milliseconds] = mapped_column(primary_key=True, autoincrement=False)
    """A cookie is identified by the expiry time that it holds."""


class PuzzleRecord(Base):
    """A puzzle that was given to a player, and how they have done at it."""

    __tablename__ = "puzzles"
    __table_args__ = (
        Index("ix_puzzles_of_player", "player_id", "created_at"),
        Index("ix_puzzles_of_game", "game_id", "move", unique=True),
    )

    id: Mapped[ShortText] = mapped_column(primary_key=True)
    player_id: Mapped[ShortText] = mapped_column(_belongs_to("players.id"))
    created_at: Mapped[Milliseconds]
    """This is when the puzzle was made, or when its answer was last shown."""
    game_id: Mapped[ShortText | None] = mapped_column(_belongs_to("games.id"))
    """A puzzle that comes from the player's own mistake shows this game just before `move`."""
    move: Mapped[int | None]
    position: Mapped[str] = mapped_column(Text)
    """This JSON holds the board that the puzzle shows, and its answers."""
    grade: Mapped[int]
    tries: Mapped[int]
    solved_at: Mapped[Milliseconds | None]
    is_answer_shown: Mapped[DefaultFalse]


class PuzzleProgress(Base):
    """A player's current grade, streak and total in the puzzles."""

    __tablename__ = "learners"

    player_id: Mapped[ShortText] = mapped_column(_belongs_to("players.id"), primary_key=True)
    grade: Mapped[int]
    run: Mapped[int]
    """This counts puzzles in a row at this grade: up if solved at the first try, down if missed."""
    streak: Mapped[int]
    longest_streak: Mapped[int]
    solved: Mapped[int]


class LessonProgress(Base):
    """How far a player has come in one lesson."""

    __tablename__ = "lesson_progress"

    player_id: Mapped[ShortText] = mapped_column(_belongs_to("players.id"), primary_key=True)
    lesson: Mapped[ShortText] = mapped_column(primary_key=True)
    solved: Mapped[int]
    """This counts the steps that are solved, from the lesson's first."""


class Race(Base):
    """A group of players who play the same boards against each other, in rounds."""

    __tablename__ = "races"

    code: Mapped[ShortText] = mapped_column(primary_key=True)
    host_id: Mapped[ShortText | None] = mapped_column(_outlives("players.id"), index=True)
    """This becomes None when the host deletes their data, which ends the race."""
    level: Mapped[ShortText]
    variant: Mapped[ShortText]
    minutes: Mapped[int]
    """The level, variant and minutes are the settings for the next round."""
    rounds: Mapped[int]
    revision: Mapped[int]
    """Every change to the race, its members or its rounds raises this, so polling can notice."""
    is_closed: Mapped[bool]
    allows_programs: Mapped[bool]
    active_at: Mapped[Milliseconds] = mapped_column(index=True)
    """This is when the last round ends, or else when the race was made. Expiry counts from it."""

    @property
    def has_ended(self) -> bool:
        return self.host_id is None


class RaceMember(Base):
    """A player who has joined a race, under a name that is unique in it."""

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
    named_at: Mapped[Milliseconds | None]
    """This is when the name was given. It becomes None once the operator has passed the name."""


class RaceRound(Base):
    """One board of a race, with the times between which it can be played."""

    __tablename__ = "race_rounds"

    race_code: Mapped[ShortText] = mapped_column(_belongs_to("races.code"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    level: Mapped[ShortText]
    variant: Mapped[ShortText]
    minutes: Mapped[int] = mapped_column(server_default="0")
    width: Mapped[int] = mapped_column(server_default="0")
    layout: Mapped[str] = mapped_column(Text)
    start: Mapped[int]
    starts_at: Mapped[Milliseconds]
    ends_at: Mapped[Milliseconds]
    needs_move: Mapped[DefaultFalse]
    """Points need a move, except in rounds from before that rule, whose points stand."""


class RaceTry(Base):
    """One game that a member played in a round. A member who hits a mine can try again."""

    __tablename__ = "race_tries"
    __table_args__ = (Index("ix_race_tries_of_round", "race_code", "round"),)

    game_id: Mapped[ShortText] = mapped_column(_belongs_to("games.id"), primary_key=True)
    race_code: Mapped[ShortText] = mapped_column(_belongs_to("races.code"))
    round: Mapped[int]
    number: Mapped[int]


class RaceResult(Base):
    """What one member did in a finished round. Places and points are computed from these rows."""

    __tablename__ = "race_results"

    race_code: Mapped[ShortText] = mapped_column(_belongs_to("races.code"), primary_key=True)
    round: Mapped[int] = mapped_column(primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    """This numbers the round's members in the order in which they joined."""
    member_id: Mapped[ShortText | None] = mapped_column(_outlives("race_members.id"), index=True)
    game_id: Mapped[ShortText | None] = mapped_column(_outlives("games.id"), index=True)
    """This is the member's best try. The columns below say how far they got, and how fast."""
    share: Mapped[float] = mapped_column(Double)
    ms: Mapped[Milliseconds | None]
    mines_hit: Mapped[int]
    is_program: Mapped[bool]
    has_moved: Mapped[bool] = mapped_column(server_default=true())
