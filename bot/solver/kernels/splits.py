"""How every guess splits the candidates, with no matrix held in memory."""

import numpy as np
from numpy.typing import NDArray

from bot.solver.kernels import allocating_kernel
from bot.solver.kernels.rows import sum_parts


@allocating_kernel
def measure_splits(
    parts: NDArray[np.uint16], guesses: NDArray[np.int32], chances: NDArray[np.float64]
) -> NDArray[np.float64]:
    """Return four rows with an entry per guess: mean words left, largest group, bits, groups.

    `parts` has a row over the candidates for each pair that `guesses` refers to.
    """
    count, length = len(chances), guesses.shape[1]
    win = 3**length - 1
    measures = np.zeros((4, len(guesses)))
    patterns = np.empty(count, np.uint16)
    seen = np.empty(count + 1, np.uint16)
    sizes = np.zeros(win + 1, np.int32)
    masses = np.zeros(win + 1)
    # Where all are equally likely, a table of sizes saves both the masses and the logarithms.
    equal = True
    for answer in range(count):
        equal &= chances[answer] == chances[0]
    bits_by_size = np.zeros(count + 1)
    for size in range(1, count + 1):
        bits_by_size[size] = size / count * np.log2(count / size)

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
            bits += bits_by_size[size] if equal else -mass * np.log2(mass)
            if pattern != win:
                left += mass * size
                largest = max(largest, size)
            sizes[pattern] = 0
            masses[pattern] = 0.0
        measures[0, guess] = left
        measures[1, guess] = largest
        measures[2, guess] = max(bits, 0.0)
        measures[3, guess] = groups
    return measures


@allocating_kernel
def measure_refinements(
    parts: NDArray[np.uint16],
    guesses: NDArray[np.int32],
    chances: NDArray[np.float64],
    starts_group: NDArray[np.bool_],
) -> NDArray[np.float64]:
    """For each guess, estimate the guesses beyond one that are needed once it splits each group.

    The answers come group after group, and heaviest first within each.
    """
    count = len(chances)
    costs = np.zeros(len(guesses))
    patterns = np.empty(count, np.uint16)
    tally = np.zeros(3 ** guesses.shape[1], np.int64)
    # What an answer adds, by how many heavier ones share its group.
    added = 1 + 0.25 * np.log(np.maximum(np.arange(count + 1), 1))
    added[0] = stamp = 0
    for guess in range(len(guesses)):
        sum_parts(parts, guesses[guess], patterns)
        cost = 0.0
        for answer in range(count):
            stamp += starts_group[answer] * (count + 1)
            heavier = max(tally[patterns[answer]] - stamp, 0)
            tally[patterns[answer]] = stamp + heavier + 1
            cost += chances[answer] * added[heavier]
        costs[guess] = cost
    return costs
