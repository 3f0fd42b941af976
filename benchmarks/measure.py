"""Timing that stays honest on a noisy machine: each figure comes with a baseline from its run."""

import statistics
import time
from collections.abc import Callable

import numpy as np


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def median_seconds(work: Callable[[], object], repeats: int = 15) -> float:
    return statistics.median(seconds(work) for _ in range(repeats))


def baseline() -> float:
    """Seconds to sort a million fixed random numbers."""
    numbers = np.random.default_rng(0).random(1_000_000)
    return median_seconds(lambda: np.sort(numbers, kind="stable"), 5)


def report(name: str, taken: float, target: float | None = None) -> None:
    """Print a time, its ratio to the baseline measured just now, and whether it is on target."""
    base = baseline()
    verdict = (
        "" if target is None else f"; target {target:g} s {'met' if taken <= target else 'MISSED'}"
    )
    print(
        f"{name}: {taken:.3g} s ({taken / base:.3g} x baseline of {base:.3g} s){verdict}",
        flush=True,
    )
