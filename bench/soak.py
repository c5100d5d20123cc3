"""Many moves while processes are killed or frozen and answers are dropped. None may be lost."""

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
from tests.support.servers import Server, query, until

MOVES = 20_000
PLAYERS = 40
MOVES_PER_GAME = 250
DROPPED_SHARE = 0.02
HINTED_SHARE = 0.003
PATIENCE_SECONDS = 5
"""As long as a page waits before it sends a batch again."""
LONGEST_SECONDS = 1200
BOARD, SAFE_CELLS = striped(30, 16)


@dataclass
class SoakLog:
    sent: dict[str, list[str]] = field(default_factory=dict)
    """Each game's moves, in the order in which its player made them."""
    events: Counter[str] = field(default_factory=Counter)


def run(folder: Path) -> None:
    _soak("SQLite", f"sqlite:///{folder / 'soak.sqlite3'}", None)
    if postgres.binaries():
        with postgres.Postgres() as database:
            _soak("PostgreSQL", database.new_database(), database)


def _soak(kind: str, url: str, database: Any) -> None:
    tally, began = SoakLog(), time.monotonic()
    with Server(url, RATELIMIT_ENABLED="false") as server:
        asyncio.run(asyncio.wait_for(_play_among_faults(server, database, tally), LONGEST_SECONDS))
        until(server.is_up)
    moves = sum(map(len, tally.sent.values()))
    beside = f" of {len(tally.sent)} ({moves} moves in {time.monotonic() - began:.0f} s)"
    report.limit(f"{kind}: logs that differ", _differing(url, tally.sent), 0, "games", beside)
    report.limit("... answers with status 500", tally.events["status 500"], 0, "answers")
    report.line("... on the way", ", ".join(f"{n} {what}" for what, n in tally.events.items()))


def _differing(url: str, sent: dict[str, list[str]]) -> int:
    logged: dict[str, list[str]] = defaultdict(list)
    misplaced = set()
    batches = "SELECT '/games/' || game_id, first_move, moves FROM batches ORDER BY first_move"
    for game, first_move, moves in query(url, batches):
        if first_move != len(logged[game]) + 1:
            misplaced.add(game)
        logged[game] += moves.split()
    counted = dict(query(url, "SELECT '/games/' || id, moves FROM games"))
    return sum(
        game in misplaced
        or logged[game] != sent.get(game)
        or counted.get(game) != len(logged[game])
        for game in counted.keys() | sent.keys()
    )


async def _play_among_faults(server: Any, database: Any, tally: SoakLog) -> None:
    players = [_Player(server.port, Random(seed), tally) for seed in range(PLAYERS)]
    playing = asyncio.gather(*(player.play(MOVES // PLAYERS) for player in players))
    random = Random(0)
    faults = list(Faults(server, database, random).by_name().items())
    for name, fault in cycle(random.sample(faults * 2, len(faults) * 2)):
        await asyncio.wait([playing], timeout=random.uniform(1, 4))
        if playing.done():
            break
        await asyncio.to_thread(fault)
        tally.events[name] += 1
    await playing


class _Player:
    """Like a page, it sends each batch again until it is answered."""

    def __init__(self, port: int, random: Random, tally: SoakLog) -> None:
        self.port, self.random, self.tally = port, random, tally
        self.line: HttpPlayer | None = None
        self.head = ""

    async def play(self, moves: int) -> None:
        for _ in range(moves // MOVES_PER_GAME):
            await self._play_game()

    async def _play_game(self) -> None:
        moves = self._plan()
        answer = await self._deliver("/games", board=BOARD, moves=moves[0])
        [game] = re.findall(r"HX-Push-Url: (\S+)", answer.head, re.IGNORECASE)
        self.tally.sent[game], played = moves, 1
        while batch := moves[played : played + self.random.randint(1, 3)]:
            if self.random.random() < HINTED_SHARE:
                await self._try(f"{game}/hint", {})
            await self._deliver(f"{game}/moves", moves=" ".join(batch), since=played)
            played += len(batch)

    def _plan(self) -> list[str]:
        """Reveals and marks in a random order, and at the end a mine."""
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
            # A dropped answer's request may still be at work when it is sent again.
            async with asyncio.timeout(
                self.random.random() / 50 if is_dropped else PATIENCE_SECONDS
            ):
                answer = await (await self._connected()).post(path, **fields)
            if answer.status != 200:
                self.tally.events[f"status {answer.status}"] += 1
            if not is_dropped:
                return answer
        except (OSError, EOFError):
            pass
        self.tally.events["answers dropped" if is_dropped else "unanswered"] += 1
        if self.line:
            self.line.writer.close()
        self.line = None
        return None

    async def _connected(self) -> HttpPlayer:
        if self.line is None:
            self.line = await HttpPlayer.open(self.port)
            self.line.head = self.head = self.head or self.line.head  # The cookie is in it.
        return self.line
