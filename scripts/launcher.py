"""The installed `minesweeper` command. It runs the package's folder as a checkout is run."""

import sys
from pathlib import Path


def main() -> None:
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
    import app

    app.main()
