"""Implements the installed `minesweeper` command, which runs the package like a checkout."""

import sys
from pathlib import Path


def main() -> None:
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
    import app

    app.main()
