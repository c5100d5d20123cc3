"""Refuses to serve from a database that would lose what players store in it."""

from pathlib import Path

from flask import Flask
from sqlalchemy import Engine

from web.config import StartupError

_MOUNTS = Path("/proc/self/mounts")
_TEMPORARY_FILE_SYSTEMS = {"tmpfs", "ramfs", "devtmpfs", "overlay"}


def refuse_temporary_database(app: Flask) -> None:
    if is_temporary(app) and not app.config["ALLOW_TEMPORARY_DATABASE"]:
        raise StartupError(
            f"{app.config['PLATFORM']} would wipe this SQLite database. Keep it on a volume or in "
            "PostgreSQL (see DATABASE_URL), or set ALLOW_TEMPORARY_DATABASE=true to accept that."
        )


def is_temporary(app: Flask) -> bool:
    """Return whether the hosting platform or Docker will wipe the database's file."""
    url, platform = app.config["SQLALCHEMY_DATABASE_URI"], app.config["PLATFORM"]
    if not platform or url.get_backend_name() != "sqlite":
        return False
    return platform == "Heroku" or not (url.database and _is_on_a_volume(Path(url.database)))


def refuse_narrow_encoding(engine: Engine) -> None:
    """Refuse a PostgreSQL database whose encoding can't hold every name. SQL_ASCII can."""
    if engine.name != "postgresql":
        return
    with engine.connect() as connection:
        encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
    if encoding not in ("UTF8", "SQL_ASCII"):
        raise StartupError(
            f"The database's encoding is {encoding}, which can't hold every name. Create one with "
            "ENCODING 'UTF8', and move any data there with `minesweeper copy-to`."
        )


def _is_on_a_volume(file: Path) -> bool:
    mounts = map(str.split, _MOUNTS.read_text("utf-8").splitlines() if _MOUNTS.exists() else [])
    kinds = {Path(folder.replace(r"\040", " ")): kind for _, folder, kind, *_ in mounts}
    nearest = next((folder for folder in file.parents[:-1] if folder in kinds), None)
    return nearest is not None and kinds[nearest] not in _TEMPORARY_FILE_SYSTEMS
