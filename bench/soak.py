"""Checks that no move is lost while processes are killed or frozen and answers are dropped."""

import asyncio
import re
import secrets
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path
from random import Random
from typing import Any

from bench import report
from bench.boards import striped
from bench.faults import Faults
from bench.http_player import HttpPlayer, Response
from tests.support import postgres
from tests.support.servers import Server, run_sql, wait_until

MOVES = 20_000
PLAYERS = 40
MOVES_PER_GAME = 250
DROPPED_SHARE = 0.02
HINTED_SHARE = 0.003
PATIENCE_SECONDS = 5
"""The real page waits this long before it sends a batch again."""
LONGEST_SECONDS = 1200
BOARD, SAFE_CELLS = striped(30, 16)


@dataclass
class SoakLog:
    sent: dict[str, list[str]] = field(default_factory=dict)
    """This holds each game's moves, in the order in which its player made them."""
    events: Counter[str] = field(default_factory=Counter)


def run(folder: Path) -> None:
    _soak("SQLite", f"sqlite:///{folder / 'soak.sqlite3'}", None)
    if postgres.find_programs():
        with postgres.Postgres() as database:
            _soak("PostgreSQL", database.new_database(), database)


def _soak(kind: str, url: str, database: Any) -> None:
    log, began = SoakLog(), time.monotonic()
    with Server(url, RATELIMIT_ENABLED="false") as server:
        asyncio.run(asyncio.wait_for(_play_among_faults(server, database, log), LONGEST_SECONDS))
        wait_until(server.is_up)
    moves = sum(map(len, log.sent.values()))
    beside = f" of {len(log.sent)} ({moves} moves in {time.monotonic() - began:.0f} s)"
    report.limit(f"{kind}: logs that differ", _differing(url, log.sent), 0, "games", beside)
    report.limit("... answers with status 500", log.events["status 500"], 0, "answers")
    report.line("... on the way", ", ".join(f"{n} {what}" for what, n in log.events.items()))


def _differing(url: str, sent: dict[str, list[str]]) -> int:
    logged: dict[str, list[str]] = defaultdict(list)
    misplaced = set()
    batches = "SELECT '/games/' || game_id, first_move, moves FROM batches ORDER BY first_move"
    for game, first_move, moves in run_sql(url, batches):
        if first_move != len(logged[game]) + 1:
            misplaced.add(game)
        logged[game] += moves.split()
    counted = dict(run_sql(url, "SELECT '/games/' || id, moves FROM games"))
    return sum(
        game in misplaced
        or logged[game] != sent.get(game)
        or counted.get(game) != len(logged[game])
        for game in counted.keys() | sent.keys()
    )


async def _play_among_faults(server: Any, database: Any, log: SoakLog) -> None:
    players = [_Player(server.port, Random(seed), log) for seed in range(PLAYERS)]
    playing = asyncio.gather(*(player.play(MOVES // PLAYERS) for player in players))
    random = Random(0)
    faults = list(Faults(server, database, random).by_name().items())
    for name, fault in cycle(random.sample(faults * 2, len(faults) * 2)):
        await asyncio.wait([playing], timeout=random.uniform(1, 4))
        if playing.done():
            break
        await asyncio.to_thread(fault)
        log.events[name] += 1
    await playing


class _Player:
    """Plays games as the real page does, sending each batch again until it is answered."""

    def __init__(self, port: int, random: Random, log: SoakLog) -> None:
        self.port, self.random, self.log = port, random, log
        self.connection: HttpPlayer | None = None
        self.head = ""

    async def play(self, moves: int) -> None:
        for _ in range(moves // MOVES_PER_GAME):
            await self._play_game()

    async def _play_game(self) -> None:
        moves = self._plan()
        answer = await self._deliver("/games", board=BOARD, moves=moves[0])
        [game] = re.findall(r"HX-Push-Url: (\S+)", answer.head, re.IGNORECASE)
        self.log.sent[game], played = moves, 1
        while batch := moves[played : played + self.random.randint(1, 3)]:
            if self.random.random() < HINTED_SHARE:
                await self._try(f"{game}/hint", {})
            await self._deliver(f"{game}/moves", moves=" ".join(batch), since=played)
            played += len(batch)

    def _plan(self) -> list[str]:
        """Return a game's moves: reveals and marks in a random order, and at the end a mine."""
        random = self.random
        reveals = [f"reveal:{x},{y}" for x, y in random.sample(SAFE_CELLS, MOVES_PER_GAME // 2)]
        marks = [
            f"{random.choice(['flag', 'question', 'unmark'])}:{random.randrange(30)},3"
            for _ in range(MOVES_PER_GAME - len(reveals) - 1)
        ]
        return [*random.sample(reveals + marks, MOVES_PER_GAME - 1), "reveal:0,1"]

    async def _deliver(self, path: str, **fields: object) -> Response:
        fields["batch"] = secrets.token_hex(8)
        while not ((answer := await self._try(path, fields)) and answer.status == 200):
            if answer and answer.status < 500:
                raise RuntimeError(f"{path} was refused: {answer}")
            await asyncio.sleep(0.25 if answer else 0.05)
        return answer

    async def _try(self, path: str, fields: dict[str, object]) -> Response | None:
        is_dropped = self.random.random() < DROPPED_SHARE
        try:
            # The short timeout lets a request be sent again while the server is still working on
            # it.
            async with asyncio.timeout(
                self.random.random() / 50 if is_dropped else PATIENCE_SECONDS
            ):
                answer = await (await self._connected()).post(path, **fields)
            if answer.status != 200:
                self.log.events[f"status {answer.status}"] += 1
            if not is_dropped:
                return answer
        except (OSError, EOFError):
            pass
        self.log.events["answers dropped" if is_dropped else "unanswered"] += 1
        if self.connection:
            self.connection.writer.close()
        self.connection = None
        return None

    async def _connected(self) -> HttpPlayer:
        if self.connection is None:
            self.connection = await HttpPlayer.open(self.port)
            # The headers hold the player's cookie, so they are kept.
            self.connection.head = self.head = self.head or self.connection.head
        return self.connection
