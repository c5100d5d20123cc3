"""Makes `.venv` and installs the requirements into it, using only the standard library."""

import hashlib
import os
import platform
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


def prepare(requirements: str) -> None:
    """Install a requirements file, unless that was done since the files last changed."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Minesweeper needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    pins = b"".join(path.read_bytes() for path in sorted(ROOT.glob("requirements*.txt")))
    digest = hashlib.sha256(pins).hexdigest()
    stamp = VENV / f"{requirements}.installed"
    if PYTHON.exists() and stamp.exists() and stamp.read_text(encoding="utf-8") == digest:
        return
    if not (PYTHON.exists() and any(PYTHON.parent.glob("pip*"))):
        print("Making .venv", flush=True)
        _run([sys.executable, "-m", "venv", "--clear", str(VENV)], "Could not make .venv.")
    print(f"Installing {requirements}", flush=True)
    install = [str(PYTHON), "-m", "pip", "install", "--quiet", *wanted(requirements)]
    _run(install, f"Could not install {requirements}.")
    stamp.write_text(digest, encoding="utf-8")


def wanted(requirements: str) -> list[str]:
    """Return pip's arguments. On a 32-bit Python, leave out the packages that have no wheel there.

    An environment marker can't do this, since it can't detect a 32-bit Python on a 64-bit system.
    """
    if sys.maxsize > 2**32:
        return ["-r", str(ROOT / requirements)]
    found = []
    lacking = ["psutil", "psycopg-binary", "uvloop"]
    if platform.machine() == "aarch64":
        lacking.append("ms_toollib")
    for line in (ROOT / requirements).read_text(encoding="utf-8").splitlines():
        if line.startswith("-r "):
            found += wanted(line.removeprefix("-r "))
        elif line and not line.startswith(("#", *lacking)):
            found.append(line)
    return found


def _run(command: list[str], failure: str) -> None:
    if subprocess.call(command):
        sys.exit(f"{failure} The lines above say why.")


if __name__ == "__main__":
    prepare("requirements.txt")
