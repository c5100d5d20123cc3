"""Runs a throwaway PgBouncer in transaction mode, in front of a throwaway PostgreSQL."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.support.requirements import skip_or_fail
from tests.support.servers import free_port


@contextmanager
def running_pgbouncer(postgres):
    """Yield the URL of a new database, to which all clients share one connection."""
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if not program:
        skip_or_fail("No PgBouncer: put pgbouncer on PATH.")
    port, name = free_port(), postgres.new_database().rpartition("/")[2]
    settings = Path(postgres.folder, "pgbouncer.ini")
    settings.write_text(
        f"[databases]\n{name} = host=127.0.0.1 port={postgres.port} user=mines\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        "auth_type = any\npool_mode = transaction\ndefault_pool_size = 1\n",
        "utf-8",
    )
    command = [program, settings]
    with subprocess.Popen(command, user=postgres.user, stderr=subprocess.PIPE, text=True) as pooler:
        try:
            assert any("process up" in line for line in pooler.stderr)
            yield f"postgres://mines@127.0.0.1:{port}/{name}"
        finally:
            pooler.kill()
