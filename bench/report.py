"""Times work, and prints each result beside its baseline and its target."""

import time
from collections.abc import Callable, Sequence


def timed(work: Callable[[], object]) -> float:
    """Run `work`, and return how many milliseconds it took."""
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]


def ratio(what: str, ms: float, baseline: str, baseline_ms: float, most: float | None) -> None:
    times = ms / baseline_ms
    target = f"at most {most:g}x: {_verdict(times <= most)}" if most else "no target"
    line(what, f"{ms:.2f} ms = {times:.2f}x {baseline} ({baseline_ms:.2f} ms); {target}")


def limit(what: str, value: float, most: float, unit: str, beside: str = "") -> None:
    line(what, f"{value:.4g} {unit}{beside}; at most {most:.4g}: {_verdict(value <= most)}")


def line(what: str, text: str) -> None:
    print(f"{what:<46} {text}", flush=True)


def _verdict(is_met: bool) -> str:
    return "met" if is_met else "MISSED"
