"""Serves the app with waitress, which runs on every operating system.

waitress reads a whole request before it gives it a thread, so a stalled client holds no one up.
"""

import errno
import logging
import signal
import socket
import sys
from collections.abc import Callable

import segno
import waitress
from flask import Flask

from web import config, jobs, local_network

THREADS = 12
"""There are more threads than may wait for the solver at once, so a move always gets one."""
CONNECTIONS = 500 if sys.platform == "win32" else 1000  # Windows can watch 512 sockets.
MAX_BUFFERED_BYTES = 16 * 2**20
"""waitress reads a body up to this size in full, so the client sees the app's own error for it."""


def serve(create_app: Callable[[], Flask], host: str, port: int) -> None:
    listener, app = _listen(host, port), create_app()
    if sys.platform != "win32":
        _allow_open_files(4 * CONNECTIONS)
        signal.signal(signal.SIGHUP, _stop)
    signal.signal(signal.SIGTERM, _stop)
    # Otherwise waitress warns whenever a request waits.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    _print_addresses(host, listener.getsockname()[1], is_shared=app.config["IS_SHARED"])
    is_sqlite = app.config["SQLALCHEMY_DATABASE_URI"].get_backend_name() == "sqlite"
    takes_backups = is_sqlite and app.config["ADMIN_TOKEN"]
    jobs.start(app)
    waitress.serve(
        app,
        sockets=[listener],
        url_prefix=config.path_prefix(),
        threads=THREADS,
        connection_limit=CONNECTIONS,
        asyncore_use_poll=True,
        channel_timeout=config.KEEP_ALIVE_SECONDS,
        max_request_body_size=config.MAX_BACKUP_BYTES if takes_backups else MAX_BUFFERED_BYTES,
        clear_untrusted_proxy_headers=False,  # web/security.py decides which to trust.
    )


def _print_addresses(host: str, port: int, *, is_shared: bool) -> None:
    def url(name: str) -> str:
        return f"http://{f'[{name}]' if ':' in name else name}:{port}{config.path_prefix()}/"

    print(f"Minesweeper is at {url('127.0.0.1' if is_shared else host)} (Ctrl+C stops it)")
    if is_shared and (addresses := local_network.list_addresses()):
        first, *others = addresses
        print(f"Other devices can open {url(first)} ({addresses[first]}), or scan this:")
        # Output that goes to a file may have an encoding without the QR code's blocks.
        sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
        segno.make_qr(url(first)).terminal(compact=True, border=2)
        for address in others:
            print(f"On another network: {url(address)} ({addresses[address]})")
    elif is_shared:
        print("This computer is on no network. Connect it, and a race's page shows the address.")
    sys.stdout.flush()


def _stop(_signal: int, _frame: object) -> None:
    """Stop as at Ctrl+C: waitress gives the requests that are running 5 s to finish."""
    sys.exit()


def _allow_open_files(count: int) -> None:
    """Raise the limit on open files (256 on macOS), because waitress stalls on reaching it."""
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < count:  # A negative number means that there is no limit.
        resource.setrlimit(resource.RLIMIT_NOFILE, (hard if 0 <= hard < count else count, hard))


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            advice = "Free it, or choose another with PORT or --port."
            raise config.StartupError(f"Port {port} is already in use. {advice}") from None
        message = f"Can't listen on {host}, port {port}: {error.strerror}."
        raise config.StartupError(message) from None
