"""How every guess splits the candidates, with no matrix held in memory.

`parts` has a row over the candidates for each pair that `guesses` refers to.
"""

import math

import numpy as np
from numpy.typing import NDArray

from bot.solver.kernels import entry_kernel
from bot.solver.kernels.rows import sum_parts

Parts = NDArray[np.uint16]
Pairs = NDArray[np.int32]
Counts = NDArray[np.int64]
Reals = NDArray[np.float64]


def measure_splits(parts: Parts, guesses: Pairs, chances: Reals) -> Reals:
    """Return four rows with an entry per guess: mean words left, largest group, bits, groups."""
    count, kinds = len(chances), 3 ** guesses.shape[1]
    measures = np.empty((4, len(guesses)))
    # Where all are equally likely, a table of sizes saves both the masses and the logarithms.
    sizes = np.arange(count + 1 if (chances == chances[0]).all() else 0)
    bits_by_size = sizes / count * np.log2(count / np.maximum(sizes, 1))
    rows = np.empty((2, count + 1), np.uint16)
    tallies = np.zeros(kinds, np.int64), np.zeros(kinds)
    _measure_splits(parts, guesses, chances, bits_by_size, rows, *tallies, measures)
    return measures


@entry_kernel
def _measure_splits(
    parts: Parts,
    guesses: Pairs,
    chances: Reals,
    bits_by_size: Reals,
    rows: Parts,
    sizes: Counts,
    masses: Reals,
    measures: Reals,
) -> None:
    count, win, equal = len(chances), len(sizes) - 1, len(bits_by_size) > 0
    patterns, seen = rows[0, :count], rows[1]
    for guess in range(len(guesses)):
        sum_parts(parts, guesses[guess], patterns)
        groups = 0
        for answer in range(count):
            pattern = patterns[answer]
            seen[groups] = pattern
            groups += sizes[pattern] == 0
            sizes[pattern] += 1
            if not equal:
                masses[pattern] += chances[answer]
        left, largest, bits = 0.0, 0, 0.0
        for group in range(groups):
            pattern = seen[group]
            size = sizes[pattern]
            mass = size * chances[0] if equal else masses[pattern]
            bits += bits_by_size[size] if equal else -mass * math.log2(mass)
            if pattern != win:
                left += mass * size
                largest = max(largest, size)
            sizes[pattern] = 0
            masses[pattern] = 0.0
        measures[0, guess] = left
        measures[1, guess] = largest
        measures[2, guess] = max(bits, 0.0)
        measures[3, guess] = groups


def measure_refinements(
    parts: Parts, guesses: Pairs, chances: Reals, starts_group: NDArray[np.bool_]
) -> Reals:
    """For each guess, estimate the guesses beyond one that are needed once it splits each group.

    The answers come group after group, and heaviest first within each.
    """
    # What an answer adds, by how many heavier ones share its group.
    added = np.append(0, 1 + 0.25 * np.log(np.arange(1, len(chances) + 1)))
    patterns, tally = np.empty(len(chances), np.uint16), np.zeros(3 ** guesses.shape[1], np.int64)
    costs = np.empty(len(guesses))
    _measure_refinements(parts, guesses, chances, starts_group, added, patterns, tally, costs)
    return costs


@entry_kernel
def _measure_refinements(
    parts: Parts,
    guesses: Pairs,
    chances: Reals,
    starts_group: NDArray[np.bool_],
    added: Reals,
    patterns: Parts,
    tally: Counts,
    costs: Reals,
) -> None:
    count, stamp = len(chances), 0
    for guess in range(len(guesses)):
        sum_parts(parts, guesses[guess], patterns)
        cost = 0.0
        for answer in range(count):
            stamp += starts_group[answer] * (count + 1)
            heavier = max(tally[patterns[answer]] - stamp, 0)
            tally[patterns[answer]] = stamp + heavier + 1
            cost += chances[answer] * added[heavier]
        costs[guess] = cost
