"""Reading a replay in a process of its own, whose death costs nothing else."""

import pickle
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from subprocess import PIPE, Popen
from tempfile import TemporaryDirectory
from typing import IO

from flask import current_app
from werkzeug.exceptions import ServiceUnavailable

from game.errors import BadInput, NotAllowed
from game.formats.importing import Imported
from game.formats.kinds import Kind, cut_short, damaged
from game.messages import msg
from models import db
from web.core.render.languages import say
from web.files import process

SECONDS = 10
MOST_BYTES = 60_000_000
"""Room for 131,072 events. At one more, the library doubles its list of them."""
PLACES, WAIT_SECONDS = 3, 2.0
"""One file is read at a time. Each that waits holds one of the server's threads."""
SYSTEM_LIMITS_MEMORY = sys.platform == "linux"

_PROGRAM = (
    "import sys; sys.path[:] = sys.argv[4:]; "
    f"import {process.__name__} as p; p.serve(*sys.argv[1:4])"
)
_LOOK_SECONDS = 0.02
_places = threading.BoundedSemaphore(PLACES)
_reading = threading.Lock()


def is_available() -> bool:
    return find_spec("ms_toollib") is not None


def read_replay(kind: Kind, data: bytes) -> Imported:
    if not is_available():
        raise NotAllowed(
            msg("Importing replays is not available on this server. Boards (MBF) still work.")
        )
    db.session.close()  # Others can use the connection meanwhile.
    try:
        with _turn(), TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            answer = _ask(kind, data, Path(folder))
    except OSError as error:
        current_app.logger.warning("A file could not be read: %s", error)
        raise _busy() from None
    if isinstance(answer, BadInput):
        raise answer
    return answer


@contextmanager
def _turn() -> Iterator[None]:
    deadline = time.monotonic() + WAIT_SECONDS
    with _holding(_places, 0), _holding(_reading, WAIT_SECONDS), Path(__file__).open("rb") as file:
        while not _lock_across_workers(file):
            if time.monotonic() > deadline:
                raise _busy()
            time.sleep(_LOOK_SECONDS)
        yield


@contextmanager
def _holding(lock: "threading.Semaphore | threading.Lock", seconds: float) -> Iterator[None]:
    if not lock.acquire(timeout=seconds):
        raise _busy()
    try:
        yield
    finally:
        lock.release()


def _lock_across_workers(file: IO[bytes]) -> bool:
    """Any file that all of them have will do. The lock ends when it is closed, or a worker dies."""
    if sys.platform != "win32":  # There, the server is one process.
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:  # Some file systems have no such lock.
            return not isinstance(error, BlockingIOError)
    return True


def _ask(kind: Kind, data: bytes, folder: Path) -> Imported | BadInput:
    """The library says why it aborts only in a file, `crash.log`, in the folder that it runs in."""
    paths = [Path(path).absolute() for path in sys.path]
    command = [
        sys.executable,
        "-S",
        "-c",
        _PROGRAM,
        kind,
        str(MOST_BYTES),
        str(SECONDS),
        *map(str, paths),
    ]
    with (
        Popen(command, cwd=folder, stdin=PIPE, stdout=PIPE, stderr=PIPE) as child,
        _Watch(child) as watch,
    ):
        output, errors = child.communicate(data)
    if child.returncode == 0:
        answer: Imported | BadInput = pickle.loads(output)
        return answer
    if watch.saw_too_much or b"memory allocation" in errors or b"MemoryError" in errors:
        return BadInput(msg("The file holds too many mouse movements to be read."))
    if (log := folder / "crash.log").exists():
        return _cause(log.read_bytes())
    raise ChildProcessError(errors.decode(errors="replace") or "its process was ended")


def _cause(panic: bytes) -> BadInput:
    if b"FileIsTooShort" in panic:
        return cut_short()
    if b"Utf8Error" in panic:
        return BadInput(msg("The file can’t be read, because a name in it has a broken encoding."))
    return damaged()


def _busy() -> ServiceUnavailable:
    why = msg("The server is busy reading files. Try again in a moment.")
    return ServiceUnavailable(say(why), retry_after=1)


class _Watch(threading.Thread):
    """Ends a process that takes too long or, where the system won't, too much memory."""

    def __init__(self, child: "Popen[bytes]") -> None:
        super().__init__(daemon=True)
        self.saw_too_much = False
        self._child, self._is_done = child, threading.Event()

    def __enter__(self) -> "_Watch":
        self.start()
        return self

    def __exit__(self, *_error: object) -> None:
        self._is_done.set()

    def run(self) -> None:
        deadline = time.monotonic() + SECONDS
        while time.monotonic() < deadline and not self._is_done.wait(_LOOK_SECONDS):
            if not SYSTEM_LIMITS_MEMORY and _memory_of(self._child.pid) > MOST_BYTES:
                self.saw_too_much = True
                break
        self._child.kill()


def _memory_of(process_id: int) -> int:
    with suppress(ImportError):  # It has no wheel for 32-bit Windows.
        import psutil

        with suppress(psutil.Error):
            # On Windows, a virtual environment's Python starts the real one as its child.
            first = psutil.Process(process_id)
            return sum(each.memory_info().rss for each in (first, *first.children()))
    return 0
