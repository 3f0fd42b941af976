"""How every guess splits the candidates, with no matrix held in memory."""

import numpy as np
from numpy.typing import NDArray

from bot.solver.kernels import allocating_kernel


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
        for answer in range(count):
            patterns[answer] = 0
        for pair in guesses[guess]:
            for answer in range(count):
                patterns[answer] += parts[pair, answer]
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
