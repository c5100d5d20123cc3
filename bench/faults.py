"""Kills and freezes a server's processes. It touches only processes that the benchmark started."""

import sqlite3
import time
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import psutil

LONGEST_FREEZE_SECONDS = 6
"""A freeze can outlast every timeout in the app and in the page."""


class Faults:
    def __init__(self, server: Any, postgres: Any, random: Random) -> None:
        self.server, self.postgres, self.random = server, postgres, random

    def by_name(self) -> dict[str, Callable[[], None]]:
        return {
            "server killed": self._kill_server,
            "server frozen": lambda: self._freeze([psutil.Process(self.server.process.pid)]),
            "solver killed": lambda: _kill(self._solvers()),
            "solver frozen": lambda: self._freeze(self._solvers()),
            "database killed": self._kill_postgres if self.postgres else self._kill_server,
            "database frozen": self._freeze_postgres if self.postgres else self._hold_sqlite,
        }

    def _solvers(self) -> list[psutil.Process]:
        return psutil.Process(self.server.process.pid).children(recursive=True)

    def _postgres_processes(self) -> list[psutil.Process]:
        pid = Path(self.postgres.folder, "data", "postmaster.pid").read_text("utf-8").split()[0]
        main = psutil.Process(int(pid))
        return [main, *main.children()]

    def _one_of(self, processes: list[psutil.Process]) -> list[psutil.Process]:
        return self.random.sample(processes, min(1, len(processes)))

    def _a_while(self) -> None:
        time.sleep(self.random.uniform(0.2, LONGEST_FREEZE_SECONDS))

    def _freeze(self, processes: list[psutil.Process]) -> None:
        _each(psutil.Process.suspend, processes)
        try:
            self._a_while()
        finally:
            _each(psutil.Process.resume, processes)

    def _freeze_postgres(self) -> None:
        self._freeze(self._postgres_processes())

    def _kill_postgres(self) -> None:
        """Kill one PostgreSQL process, which makes it end them all and recover from its log."""
        _kill(self._one_of(self._postgres_processes()[1:]))

    def _kill_server(self) -> None:
        self.server.kill()
        self.server.start()

    def _hold_sqlite(self) -> None:
        path = self.server.database.removeprefix("sqlite:///")
        with closing(sqlite3.connect(path, timeout=30)) as connection:
            connection.execute("BEGIN IMMEDIATE")
            self._a_while()


def _each(action: Callable[[psutil.Process], None], processes: Iterable[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            action(process)


_kill = partial(_each, psutil.Process.kill)
