"""A throwaway PostgreSQL server on loopback."""

import itertools
import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psycopg

from tests.support.servers import free_port

NONE_FOUND = "No PostgreSQL: put its initdb on PATH."


def find_programs():
    debians = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    found = shutil.which("initdb") or (debians and debians[-1])
    return Path(found).resolve().parent if found else None


class Postgres:
    def __init__(self):
        self.port = free_port()
        self.names = (f"test{number}" for number in itertools.count())
        self.user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None

    def __enter__(self):
        self.folder = tempfile.mkdtemp()
        if self.user:  # PostgreSQL refuses to run as root.
            shutil.chown(self.folder, self.user)
        self._run("initdb", "--username=mines", "--auth=trust", "--encoding=UTF8", "--no-sync")
        with Path(self.folder, "data", "postgresql.conf").open("a", encoding="utf-8") as settings:
            settings.write(f"port={self.port}\nlisten_addresses='127.0.0.1'\n")
            settings.write("unix_socket_directories=''\n")
            settings.write("fsync=off\n")  # A slow disk would use up a request's time to wait.
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        self._run("pg_ctl", "start", "--wait", "--log=log")

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=fast")

    @contextmanager
    def frozen(self):
        """Pause the server and the process of each connection, as if their machine had hung."""
        main = int(Path(self.folder, "data", "postmaster.pid").read_text("utf-8").split()[0])
        with psycopg.connect(f"postgres://mines@127.0.0.1:{self.port}/postgres") as connection:
            rows = connection.execute("SELECT pid FROM pg_stat_activity").fetchall()

        def send(number):
            for pid in (main, *(pid for (pid,) in rows)):
                with suppress(ProcessLookupError):
                    os.kill(pid, number)

        try:
            send(signal.SIGSTOP)
            yield
        finally:
            send(signal.SIGCONT)

    def new_database(self, encoding="UTF8"):
        name, server = next(self.names), f"postgres://mines@127.0.0.1:{self.port}"
        other = "" if encoding == "UTF8" else "LOCALE 'C' TEMPLATE template0"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} ENCODING {encoding} {other}")
        return f"{server}/{name}"

    def _run(self, program, *arguments):
        command = [find_programs() / program, "--pgdata=data", *arguments]
        subprocess.run(
            command, cwd=self.folder, user=self.user, stdout=subprocess.DEVNULL, check=True
        )
