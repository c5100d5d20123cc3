"""Runs the benchmarks that are named, or all of them."""

import sys
import tempfile
from pathlib import Path

from bench import (
    browser,
    costs,
    files,
    hints,
    history,
    load,
    moves,
    operator_page,
    puzzles,
    races,
    soak,
    solver,
    storage,
)

BENCHMARKS = {
    "browser": browser.run,
    "costs": costs.run,
    "moves": moves.run,
    "solver": solver.run,
    "hints": hints.run,
    "puzzles": puzzles.run,
    "files": files.run,
    "load": load.run,
    "races": races.run,
    "soak": soak.run,
    "storage": storage.run,
    "history": history.run,
    "operator": operator_page.run,
}

if __name__ == "__main__":
    names = sys.argv[1:] or list(BENCHMARKS)
    if unknown := set(names) - set(BENCHMARKS):
        sys.exit(f"Unknown benchmark {min(unknown)}. Choose from: {', '.join(BENCHMARKS)}.")
    for name in names:
        print(f"\n== {name}", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            BENCHMARKS[name](Path(folder))
