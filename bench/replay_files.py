"""Measures the time and the memory that importing a replay file takes."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil

from bench import report
from tests.support.replay_files import (
    MEMORY_HUNGRY_FILE,
    evf_file,
    evf_file_of_size,
    longest_evf_file,
    upload,
)
from tests.support.servers import HttpClient, Server
from web.imports.replay_parser import MAX_MEMORY_BYTES


def run(folder: Path) -> None:
    files = {
        "A short game": evf_file(),
        "60 KB, as an Expert game": evf_file_of_size(60_000),
        "1 MB": evf_file_of_size(2**20),
        "The most moves, on 100 × 100": longest_evf_file(20_000),
        "Too many events": MEMORY_HUNGRY_FILE,
    }
    with Server(f"sqlite:///{folder / 'db'}") as server, ThreadPoolExecutor(1) as thread:
        for what, data in files.items():
            sending = thread.submit(report.timed, partial(upload, HttpClient(server.url), data))
            peak = 0.0
            while not sending.done():
                peak = max(peak, _readers_megabytes())
                time.sleep(0.002)
            report.limit(
                what, peak, MAX_MEMORY_BYTES / 1e6, "MB", f", in {sending.result():.0f} ms"
            )


def _readers_megabytes() -> float:
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if "web.imports.replay_parser" in " ".join(process.cmdline()):
                memory = process.memory_full_info()
                return int(getattr(memory, "pss", memory.rss)) / 1e6
    return 0
