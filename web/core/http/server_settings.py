"""What gunicorn and waitress are both set to."""

import os
import sys
from contextlib import suppress

from web.core.config import StartupError

KEEP_ALIVE_SECONDS = 130
"""Longer than a proxy's own (Heroku's 90, Caddy's 120), or it sends into a closing connection."""
GRACE_SECONDS = 25
"""Platforms kill after 30 s."""
ABSURD_BODY_BYTES = 16 * 2**20
"""A smaller body is read to its end, so that its sender gets to see the app's refusal."""
BACKUP_BYTES = 10**9
BACKUP_SECONDS = 1800
"""For the operator to upload a backup."""

MOST_WORKERS = 256

_WORKERS = 2
_OTHER_FILES = 128  # The database, the solver's pipes, templates and static files.
_FILES_A_CONNECTION = 2  # Its socket, and a file for a large body.


def workers() -> int:
    text = os.environ.get("WEB_CONCURRENCY", str(_WORKERS)).strip()
    if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= MOST_WORKERS):
        raise StartupError(
            f"WEB_CONCURRENCY must be a whole number from 1 to {MOST_WORKERS}, not {text!r}."
        )
    return int(text)


def most_connections(wanted: int) -> int:
    """Raise the limit on open files, which is 256 on macOS, and say how many connections fit."""
    if sys.platform == "win32":
        return wanted
    import resource

    needed = _OTHER_FILES + wanted * _FILES_A_CONNECTION
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= needed:
        return wanted
    allowed = needed if hard == resource.RLIM_INFINITY else min(needed, hard)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
        soft = allowed
    return max(8, (soft - _OTHER_FILES) // _FILES_A_CONNECTION)


if __name__ == "__main__":
    # Run before gunicorn, which reads WEB_CONCURRENCY itself on import, and fails with a traceback.
    workers()
