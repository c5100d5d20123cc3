"""psycopg's connection, with an end to each wait of a request. Only PostgreSQL needs this module.

The methods with an underscore are psycopg's own: tests/web/test_waits.py fails if they change.
"""

import select
import sys
from typing import Any, Self

import psycopg
from psycopg import generators, pq
from psycopg.abc import PQGen
from psycopg.conninfo import make_conninfo
from psycopg.errors import _WaitTimeout, error_from_result
from sqlalchemy import URL

from web.core.config import StartupError
from web.core.db import postgres_queue, wait_limit

ABANDONED_SECONDS = 10
"""After this long without a word, the server takes back the locks of a worker that froze."""


class BoundedConnection(psycopg.Connection[Any]):
    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        """A frozen server enforces none of its time-outs, while its kernel keeps TCP alive."""
        with wait_limit.Wait() as seconds:
            if seconds is None or timeout is not None:
                return super().wait(gen, interval, timeout)
            try:
                # A little longer than the server is given, since its refusal keeps the connection.
                return super().wait(gen, interval, seconds + 0.1)
            except _WaitTimeout:
                self.pgconn.finish()
                raise psycopg.OperationalError("PostgreSQL did not answer in time.") from None

    def has_news(self) -> bool:
        """The server writes to an idle connection when it closes it."""
        if sys.platform == "win32":
            return bool(select.select([self], [], [], 0)[0])
        watcher = select.poll()  # select() refuses descriptors from 1024 up.
        watcher.register(self, select.POLLIN)
        return bool(watcher.poll(0))

    @classmethod
    def _connect_attempt(cls, conninfo: str, *, timeout: float) -> Self:
        with wait_limit.Wait() as seconds:
            return super()._connect_attempt(conninfo, timeout=min(timeout, seconds or timeout))

    def _start_query(self) -> PQGen[None]:
        """The limits travel with BEGIN: that costs no round trip, and a pooler passes them on."""
        if self.pgconn.transaction_status != pq.TransactionStatus.IDLE or self.autocommit:
            return
        if (seconds := wait_limit.seconds_left()) is None:
            yield from super()._start_query()
            return
        begin = self._get_tx_start_command()
        begin += b"; SET LOCAL statement_timeout = %d" % (seconds * 1000)
        if (lock_seconds := postgres_queue.lock_seconds.get()) is not None:
            begin += (
                b"; SET LOCAL lock_timeout = %d; SET LOCAL idle_in_transaction_session_timeout = %d"
                % (lock_seconds * 1000, ABANDONED_SECONDS * 1000)
            )
        if self._pipeline:  # It takes one statement at a time.
            for statement in begin.split(b";"):
                yield from self._exec_command(statement)
            yield from self._pipeline._sync_gen()
            return
        self.pgconn.send_query(begin)
        for result in (yield from generators.execute(self.pgconn)):
            if result.status != pq.ExecStatus.COMMAND_OK:
                raise error_from_result(result)


def connect(_dialect: object, _entry: object, args: Any, options: Any) -> BoundedConnection:
    try:
        connection = BoundedConnection.connect(*args, **options, prepare_threshold=None)
    except UnicodeError as error:
        raise psycopg.OperationalError(f"The host's name is not valid: {error}") from None
    try:
        # A pooler makes up the process id that it greets with. Behind one, the next transaction
        # may reach a process that doesn't know this one's prepared statements.
        if connection.execute("SELECT pg_backend_pid()").fetchall() == [
            (connection.info.backend_pid,)
        ]:
            connection.prepare_threshold = 5
        connection.commit()
    except BaseException:
        connection.close()
        raise
    return connection


def check_options(url: URL) -> None:
    try:
        make_conninfo("", **dict.fromkeys(url.query, "0"))
    except (psycopg.Error, TypeError) as error:
        raise StartupError(f"The database's URL is wrong: {str(error).strip()}") from None
