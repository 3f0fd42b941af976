"""Rows of patterns from rows of parts; `bot.solver.matrix` explains both."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.solver.kernels import entry_kernel, inlined


@inlined
def sum_parts(parts: NDArray[Any], pairs: NDArray[np.int32], row: NDArray[Any]) -> None:
    """Fill one word's row of patterns."""
    for index in range(len(row)):
        row[index] = 0
    for pair in pairs:
        part = parts[pair]
        for index in range(len(row)):
            row[index] += part[index]


@entry_kernel
def add_rows(
    narrow_parts: NDArray[np.uint8],
    wide_parts: NDArray[np.uint16],
    answers: NDArray[np.int32],
    narrow: NDArray[np.uint8],
    wide: NDArray[np.uint16],
) -> None:
    """Fill whichever matrix is not empty. Taking both means that this compiles only once."""
    for answer in range(len(narrow)):
        sum_parts(narrow_parts, answers[answer], narrow[answer])
    for answer in range(len(wide)):
        sum_parts(wide_parts, answers[answer], wide[answer])
