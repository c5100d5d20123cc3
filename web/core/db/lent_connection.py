"""The driver's connection that a transaction runs on, which the ORM's session joins if it is used.

An ordinary move needs no session. Making, committing and closing one was an eighth of its time.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from flask_sqlalchemy.session import Session
from sqlalchemy import Connection, Engine, PoolProxiedConnection
from sqlalchemy.exc import DBAPIError

from models import db


@dataclass
class Lent:
    engine: Engine
    pooled: PoolProxiedConnection
    joined: Connection | None = None
    """The same connection, as the session has it."""

    @classmethod
    def of(cls, connection: Connection) -> "Lent":
        return cls(connection.engine, connection.connection, connection)

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        try:
            yield
            if db.session.registry.has():
                db.session.commit()
            try:
                self.pooled.commit()
            except self.engine.dialect.loaded_dbapi.Error as error:
                raise self.failure(error) from error
        except BaseException:
            if db.session.registry.has():
                db.session.rollback()
            raise
        finally:
            self.give_back()

    def failure(self, error: Any, sql: str | None = None) -> Exception:
        """The driver's error as SQLAlchemy would raise it."""
        if self.engine.dialect.is_disconnect(error, self.pooled, None):
            (self.joined or self.pooled).invalidate(error)
        return _wrapped(self.engine, error, sql)

    def give_back(self) -> None:
        """The pool rolls back whatever is not committed."""
        if self.joined:
            self.joined.close()
        elif self.pooled.is_valid:
            self.pooled.close()


_current: ContextVar[Lent | None] = ContextVar("lent", default=None)
current = _current.get


@contextmanager
def lend(engine: Engine) -> Iterator[Lent]:
    try:
        lent = Lent(engine, engine.raw_connection())
    except engine.dialect.loaded_dbapi.Error as error:
        raise _wrapped(engine, error) from error
    token = _current.set(lent)
    try:
        yield lent
    finally:
        _current.reset(token)
        lent.give_back()


class JoiningSession(Session):
    def get_bind(self, *arguments: Any, **options: Any) -> Engine | Connection:
        if lent := current():
            lent.joined = lent.joined or Connection(lent.engine, lent.pooled)
            return lent.joined
        return super().get_bind(*arguments, **options)


def _wrapped(engine: Engine, error: Exception, sql: str | None = None) -> Exception:
    return DBAPIError.instance(sql, None, error, engine.dialect.loaded_dbapi.Error)
