"""What draws a person to a word before any clue is in."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from bot.solver.matrix import Indices, Patterns, pattern_matrix
from bot.solver.variants.variant import Variant

Floats = NDArray[np.float32]

LEVELS = (10, 20, 35, 50, 70)
WORD_FEATURES = (
    *(f"level_{level}" for level in LEVELS),
    "likely_answer",
    "heavy_answer",
    "inflected",
    "repeated_letters",
    "common_letters",
    "common_places",
)


@dataclass(frozen=True, eq=False)
class Lexicon:
    """A variant's words, as features and as tiles.

    A tile is a letter in a column, with the number of its copies further left. Most of what the
    clues say of a word is a sum over its tiles, and a whole list has only a few hundred.
    """

    variant: Variant
    features: Floats  # a row for each word, a column for each of WORD_FEATURES
    letters: Indices  # a row for each column, holding every word's letter there
    tiles: Indices  # the same, with its tile
    tile_column: Indices
    tile_letter: Indices
    tile_copy: Indices


@lru_cache(maxsize=8)
def lexicon_of(variant: Variant, *unlisted: str) -> Lexicon:
    """Return the variant's lexicon, with any words that its list lacks."""
    for word in unlisted:
        variant = variant.with_word(word)
    letters = np.array(
        [(variant.columns >> column & 1).argmax(axis=0) for column in range(variant.length)]
    )
    copies = np.array([(letters[:column] == row).sum(axis=0) for column, row in enumerate(letters)])
    shape = (variant.length, len(variant.alphabet), variant.length)
    keys = np.ravel_multi_index((np.indices(letters.shape)[0], letters, copies), shape)
    distinct, tiles = np.unique(keys, return_inverse=True)
    column, letter, copy = np.unravel_index(distinct, shape)
    features = _word_features(variant, letters, copies)
    return Lexicon(variant, features, letters, tiles.reshape(keys.shape), column, letter, copy)


def patterns_against(variant: Variant, answer: str) -> Patterns:
    """Return the pattern that each word gets from an answer, listed or not."""
    columns = np.zeros((len(variant.alphabet), 1), np.uint8)
    for column, letter in enumerate(answer):
        if letter in variant.alphabet:
            columns[variant.alphabet[letter]] |= 1 << column
    patterns: Patterns = pattern_matrix(columns, variant.columns, variant.length)[0]
    return patterns


def _word_features(variant: Variant, letters: Indices, copies: Indices) -> Floats:
    likely, answers = variant.likely, variant.likely.sum()
    ends_inflected = np.array([word.endswith(("s", "ed")) for word in variant.words])
    placed = [np.bincount(row[likely], minlength=len(variant.alphabet))[row] for row in letters]
    features = [
        *(variant.levels <= level for level in LEVELS),
        likely,
        likely & (variant.weights >= np.median(variant.weights[likely])),
        ends_inflected & ~likely,
        (copies > 0).sum(axis=0),
        (variant.letter_counts[letters] * (copies == 0)).sum(axis=0) / answers,
        np.sum(placed, axis=0) / answers,
    ]
    return np.stack(features, axis=1, dtype=np.float32)
