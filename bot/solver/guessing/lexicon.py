"""What draws a person to a word before any clue is in."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from bot.solver.matrix import Indices, Patterns, pattern_matrix
from bot.solver.variants.variant import Variant, Weights

Floats = NDArray[np.float32]

LEVELS = (20, 35, 50, 70)
WORD_FEATURES = (
    *(f"level_{level}" for level in LEVELS),
    "likely_answer",
    "heavy_answer",
    "repeated_letters",
    "common_letters",
)


@dataclass(frozen=True, eq=False)
class Lexicon:
    """A variant's words, as features and as tiles.

    A tile is a letter in a column, with the number of its copies further left. Most of what the
    clues say of a word is a sum over its tiles, and a whole list has only a few hundred.
    """

    variant: Variant
    kinds: Indices  # 0 for no likely answer, 1 for a light one, 2 for a heavy one
    features: Floats  # a row for each word, a column for each of WORD_FEATURES
    letters: Indices  # a row for each column, holding every word's letter there
    tiles: Indices  # the same, with its tile
    tile_column: Indices
    tile_letter: Indices
    tile_copy: Indices

    @cached_property
    def letter_shares(self) -> Weights:
        """For each column, each letter's share of the everyday words; never 0."""
        everyday, size = self.letters[:, self.variant.everyday], len(self.variant.alphabet)
        counts = np.array([np.bincount(column, minlength=size) + 1 for column in everyday])
        shares: Weights = counts / counts.sum(axis=1, keepdims=True)
        return shares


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
    occurs = np.bincount(keys.ravel()) > 0
    column, letter, copy = np.unravel_index(np.flatnonzero(occurs), shape)
    is_heavy = variant.weights >= np.median(variant.weights[variant.likely])
    kinds = variant.likely * (1 + is_heavy)
    features = _word_features(variant, kinds, letters, copies)
    return Lexicon(
        variant, kinds, features, letters, (np.cumsum(occurs) - 1)[keys], column, letter, copy
    )


def patterns_against(variant: Variant, answer: str) -> Patterns:
    """Return the pattern that each word gets from an answer, listed or not."""
    columns = np.zeros((len(variant.alphabet), 1), np.uint8)
    for column, letter in enumerate(answer):
        if letter in variant.alphabet:
            columns[variant.alphabet[letter]] |= 1 << column
    patterns: Patterns = pattern_matrix(columns, variant.columns, variant.length)[0]
    return patterns


def _word_features(variant: Variant, kinds: Indices, letters: Indices, copies: Indices) -> Floats:
    features = [
        *(variant.levels <= level for level in LEVELS),
        kinds >= 1,
        kinds == 2,
        (copies > 0).sum(axis=0),
        (variant.letter_counts[letters] * (copies == 0)).sum(axis=0) / variant.likely.sum(),
    ]
    return np.stack(features, axis=1, dtype=np.float32)
