"""Runs the benchmarks that are named, or all of them."""

import sys
import tempfile
from pathlib import Path

from bench import (
    browser,
    hint_lengths,
    large_database,
    load,
    long_history,
    moves,
    operator_page,
    puzzles,
    races,
    replay_costs,
    replay_files,
    soak,
    solver,
)

BENCHMARKS = {
    "browser": browser.run,
    "costs": replay_costs.run,
    "moves": moves.run,
    "solver": solver.run,
    "hints": hint_lengths.run,
    "puzzles": puzzles.run,
    "files": replay_files.run,
    "load": load.run,
    "races": races.run,
    "soak": soak.run,
    "storage": large_database.run,
    "history": long_history.run,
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
