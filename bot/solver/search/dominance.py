"""Guesses that cannot beat another guess, and so need no search. For normal mode only.

A letter that stands in the same columns of every answer, or in none of them, tells nothing. A guess
whose telling letters all stand in the same columns of another guess splits no better than it.
"""

import numpy as np
from numpy.typing import NDArray

from bot.solver.matrix import Indices, Mask

Shapes = NDArray[np.uint64]
# Looking further down finds few more, and takes long on words of eight letters.
LETTERS_DROPPED = 3
_COLUMNS = np.uint64(255) << np.arange(0, 64, 8, dtype=np.uint64)  # a mask for each byte


def shapes_of(letters: NDArray[np.uint8], answers: NDArray[np.uint8]) -> Shapes:
    """Each guess as a number with a byte for each column, which is 0 where it tells nothing.

    `letters` is by guess and column; `answers` holds the columns by letter and answer.
    """
    telling = answers.min(axis=1) != answers.max(axis=1)
    codes = np.where(telling, np.arange(1, len(telling) + 1), 0).astype(np.uint8)
    padded = np.zeros((len(letters), 8), np.uint8)
    padded[:, : letters.shape[1]] = codes[letters]
    return padded.view("<u8")[:, 0]


def undominated(shapes: Shapes, answers: Indices) -> Indices:
    """The guesses to keep: the answers, and the first of each shape that is not part of another."""
    order = np.argsort(shapes, kind="stable")
    firsts = order[np.diff(shapes[order], prepend=~shapes[order[:1]]) != 0]
    level = shapes[firsts]
    for _ in range(LETTERS_DROPPED):
        fewer = [level & ~column for column in _COLUMNS]
        level = np.sort(np.concatenate([shape[shape != level] for shape in fewer]))
        if len(level):
            level = level[np.diff(level, prepend=~level[:1]) != 0]
            nearest = level.take(np.searchsorted(level, shapes[firsts]), mode="clip")
            firsts = firsts[nearest != shapes[firsts]]
    kept = np.zeros(len(shapes), np.bool_)
    kept[firsts] = kept[answers] = True
    return np.flatnonzero(kept)


def part_of_any(shapes: Shapes, others: Shapes) -> Mask:
    """For each shape, whether one of the others has all of its letters in the same columns."""
    used = ((shapes[:, None].view(np.uint8) != 0) * np.uint8(255)).view("<u8")[:, 0]
    found = np.zeros(len(shapes), np.bool_)
    for other in others:
        found |= other & used == shapes
    return found
