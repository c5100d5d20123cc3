#!/usr/bin/env python3
"""Sets up `.venv` if needed, and serves the game."""

import os
import subprocess
import sys

from environment import PYTHON, ROOT, prepare


def main() -> int:
    prepare("requirements.txt")
    command = [str(PYTHON), str(ROOT / "app.py"), *sys.argv[1:]]
    if os.name != "nt":
        os.execv(command[0], command)  # The server takes this process over, and gets its signals.
    try:
        return subprocess.call(command)
    except KeyboardInterrupt:
        return 0


if __name__ == "__main__":
    sys.exit(main())
