"""Runs replay_parser.py in a child process, so that a bad file can't crash the server."""

import os
import pickle
import subprocess
import sys
import threading
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import current_app

from game.errors import BadInput, NotAllowed
from game.formats.clicks_to_moves import ImportedGame
from game.formats.file_types import FileType, damaged_error, truncated_error
from game.messages import msg
from web.solver_pool import busy_error, waiting_slot

TIMEOUT_SECONDS, WAIT_SECONDS = 10, 2.0
COMMAND = (sys.executable, "-S", "-m", "web.imports.replay_parser")

_reading = threading.Lock()  # One file is read at a time, to bound the memory that is used.


def is_available() -> bool:
    return find_spec("ms_toollib") is not None


def read_replay(kind: FileType, data: bytes) -> ImportedGame:
    if not is_available():
        raise NotAllowed(
            msg("Importing replays is not available on this server. Boards (MBF) still work.")
        )
    with waiting_slot():
        if not _reading.acquire(timeout=WAIT_SECONDS):
            raise busy_error()
        try:
            with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
                answer = _run_child(kind, data, Path(folder))
        except (OSError, subprocess.TimeoutExpired) as error:
            current_app.logger.warning("A file could not be read: %s", error)
            raise busy_error() from None
        finally:
            _reading.release()
    if isinstance(answer, BadInput):
        raise answer
    return answer


def _run_child(kind: FileType, data: bytes, folder: Path) -> ImportedGame | BadInput:
    paths = os.pathsep.join(str(Path(path).absolute()) for path in sys.path)
    child = subprocess.run(
        [*COMMAND, kind, str(TIMEOUT_SECONDS)],
        input=data,
        capture_output=True,
        cwd=folder,
        env={**os.environ, "PYTHONPATH": paths},
        timeout=TIMEOUT_SECONDS,
    )
    if child.returncode == 0:
        answer: ImportedGame | BadInput = pickle.loads(child.stdout)
        return answer
    if b"memory allocation" in child.stderr or b"MemoryError" in child.stderr:
        return BadInput(msg("The file holds too many mouse movements to be read."))
    # ms_toollib writes why it aborted only to crash.log, in its working folder.
    if not (log := folder / "crash.log").exists():
        raise ChildProcessError(child.stderr.decode(errors="replace") or "its process was ended")
    if b"FileIsTooShort" in (panic := log.read_bytes()):
        return truncated_error()
    if b"Utf8Error" in panic:
        return BadInput(msg("The file can’t be read, because a name in it has a broken encoding."))
    return damaged_error()
