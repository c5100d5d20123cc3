"""Alembic's entry point. The app passes its connection in; the `alembic` command has none."""

from alembic import context
from sqlalchemy import Connection, create_engine

from models import Base
from web import config


def migrate(connection: Connection) -> None:
    context.configure(connection, target_metadata=Base.metadata)
    with context.begin_transaction():
        context.run_migrations()


if given := context.config.attributes.get("connection"):
    migrate(given)
else:
    with create_engine(config.load_settings({})["SQLALCHEMY_DATABASE_URI"]).begin() as own:
        migrate(own)
