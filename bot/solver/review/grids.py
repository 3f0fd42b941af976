"""What a grid's colours say about the words behind it, once the answer is known."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bot.solver.matrix import pattern_matrix
from bot.solver.pattern import encode
from bot.solver.ranking import letter_scores
from bot.solver.variants.variant import Variant

GAMES_SAMPLED = 41
LIKELIEST = 3
UNUSUAL = 0.02  # how often people play a word that is no likely answer, next to one that is


@dataclass(frozen=True)
class RowGuess:
    colours: str
    fits: int  # the allowed words that give this row
    likeliest: list[str]
    left: int | None  # an estimate; None from the first row that no word gives


def guess_rows(variant: Variant, rows: Sequence[str], answer: str) -> list[RowGuess]:
    """Guess each row's words, and the words left as the median over plausible games."""
    if answer not in variant.index:
        variant = variant.with_word(answer)
    answer_columns = variant.columns[:, [variant.index[answer]]]
    patterns = pattern_matrix(answer_columns, variant.columns, variant.length)[0]
    chance, games = np.random.default_rng(0), [np.flatnonzero(variant.likely)] * GAMES_SAMPLED
    guessed = []
    for colours in rows:
        words = np.flatnonzero(patterns == encode(colours))
        if not len(words):
            games = []
        usualness = np.where(variant.likely[words], 1, UNUSUAL)
        appeal = (1 + letter_scores(variant, words)) ** 3 * usualness
        if games:
            played = variant.spelt(chance.choice(words, len(games), p=appeal / appeal.sum()))
            games = [
                left[variant.patterns(word, left) == encode(colours)]
                for word, left in zip(played, games, strict=True)
            ]
        ranked = words[np.argsort(-appeal, kind="stable")]
        likeliest = variant.spelt(ranked[ranked < variant.suggestable][:LIKELIEST])
        estimate = max(1, int(np.median([len(left) for left in games]))) if games else None
        guessed.append(RowGuess(colours, len(words), likeliest, estimate))
    return guessed
