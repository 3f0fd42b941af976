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


@dataclass(frozen=True)
class GridGuess:
    rows: list[RowGuess]
    luck: int | None  # an estimate of the review's luck score


@dataclass(frozen=True)
class Habits:
    """What a player's earlier games say about their next. `Habits()` is a stranger."""

    opener: str | None = None

    @classmethod
    def of(
        cls, variant: Variant, games: Sequence[Sequence[str]], grids: Sequence[tuple[str, str]]
    ) -> "Habits":
        openers = [game[0] for game in games[-2:]]
        return cls(openers[0] if len(openers) == 2 and len(set(openers)) == 1 else None)


STRANGER = Habits()


def next_words(
    variant: Variant,
    rows: Sequence[str],
    answer: str,
    confirmed: Sequence[str],
    habits: Habits = STRANGER,
    hard: bool = False,
    top: int = 5,
) -> list[str]:
    """Return the likeliest words for the first row that is not yet confirmed."""
    if answer not in variant.index:
        variant = variant.with_word(answer)
    answer_columns = variant.columns[:, [variant.index[answer]]]
    patterns = pattern_matrix(answer_columns, variant.columns, variant.length)[0]
    words = variant.spelt(
        np.flatnonzero(patterns[: variant.suggestable] == encode(rows[len(confirmed)]))
    )
    return sorted(words, key=lambda word: bool(confirmed) or word != habits.opener)[:top]


def guess_rows(
    variant: Variant,
    rows: Sequence[str],
    answer: str,
    habits: Habits = STRANGER,
    hard: bool = False,
) -> GridGuess:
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
    return GridGuess(guessed, None)
