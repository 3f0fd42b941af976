"""Weights that follow which answers have been used, and what kind the editor has been picking."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from bot.solver.variants.variant import Variant, Weights

PastAnswers = Sequence[tuple[int, str]]  # (puzzle, word), in order

# Before any evidence: of 20 answers, how many repeat, and how many are of a lighter weight class.
PRIOR_PUZZLES, PRIOR_REPEATS, PRIOR_LIGHTER = 20, 2.2, 1.6
HALF_LIFE = 100  # puzzles
RARE_SHARE = 0.002
HEAVIEST = 1000


def weights_after(variant: Variant, past: PastAnswers) -> Weights:
    """The weights for the next puzzle. Pass only puzzles that are over everywhere."""
    return _weights_after(variant, tuple(past)) if past else variant.weights


@lru_cache(maxsize=4)
def _weights_after(variant: Variant, past: tuple[tuple[int, str], ...]) -> Weights:
    """Weigh each word by how often its kind has been the answer of late.

    The kinds are: used, unused and of the heaviest static weight, and unused but lighter.
    """
    is_heavy = variant.weights == variant.weights.max()
    used = np.zeros(len(variant.words), np.bool_)
    seen = [PRIOR_REPEATS, PRIOR_PUZZLES - PRIOR_REPEATS - PRIOR_LIGHTER, PRIOR_LIGHTER]
    for puzzle, word in past:
        if (index := variant.index.get(word)) is not None:
            kind = 0 if used[index] else 1 if is_heavy[index] else 2
            seen[kind] += 0.5 ** ((past[-1][0] - puzzle) / HALF_LIFE)
            used[index] = True
    kinds = [variant.likely & mask for mask in (used, ~used & is_heavy, ~used & ~is_heavy)]
    repeat, heavy, lighter = (
        count / sum(seen) / max(1, int(kind.sum())) for count, kind in zip(seen, kinds, strict=True)
    )
    # A short archive holds so few used words that each would otherwise look likely.
    lighter = min(lighter, heavy)
    repeat = min(repeat, 0.8 * lighter)
    rare = min(RARE_SHARE / max(1, int((~variant.likely).sum())), repeat / 10)
    weights = np.select(kinds, [repeat, heavy, lighter], rare) * HEAVIEST / heavy
    weights[variant.weights == 0] = 0
    # Short decimals keep the search's whole-number weights exact.
    return np.where(weights > 0, np.maximum(weights.round(2), 0.01), 0)
