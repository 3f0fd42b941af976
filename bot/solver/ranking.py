"""The strategies that look one guess ahead, and the order in which words are listed."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from bot.solver.game import Position
from bot.solver.lanes import offer_turn
from bot.solver.matrix import Indices, Spelling, part_table, parts, spell
from bot.solver.variants.variant import Variant, Weights

HIGHER_IS_BETTER = ("entropy", "letters")
# Sums of the same terms in another order differ in their last digits, but still tie.
TIE = 1e-9
PATTERNS_AT_ONCE = 50_000_000  # about a tenth of a second's work


@dataclass(frozen=True)
class Suggestion:
    word: str
    score: float
    possible: bool  # whether it could be the answer
    win_chance: float | None = None  # of winning in time, where the strategy works that out


@dataclass(frozen=True)
class Advice:
    strategy: str
    count: int  # of candidates
    suggestions: tuple[Suggestion, ...]
    ties: int  # the guesses that share the best score
    proven: bool = False
    searched: int = 0  # the answers that the scores and `proven` refer to; 0 with no search


@dataclass(frozen=True)
class Splits:
    """How each of some guesses splits the candidates."""

    expected: Weights  # mean words left, a win leaving 0
    minimax: Weights  # the largest group left
    entropy: Weights  # in bits
    groups: Weights


@lru_cache(maxsize=8)
def spelling_of(variant: Variant) -> Spelling:
    return spell(variant.columns, variant.length)


def splits(variant: Variant, guesses: Indices, answers: Indices, weights: Weights) -> Splits:
    from bot.solver.kernels.splits import measure_splits

    spelling = spelling_of(variant)
    table = part_table(variant.length).astype(np.uint16)
    columns, chances = variant.columns.take(answers, axis=1), weights / weights.sum()
    measured: list[Weights] = []
    for some in np.array_split(guesses, 1 + len(guesses) * len(answers) // PATTERNS_AT_ONCE):
        if measured:
            offer_turn()
        # The parts are made afresh, so that a paused job holds little memory.
        measured.append(
            measure_splits(parts(table, spelling, columns), spelling.pairs[some], chances)
        )
    return Splits(*np.hstack(measured))


def letter_scores(variant: Variant, words: Indices) -> Weights:
    """For each word, the sum over its distinct letters of the answers that hold the letter."""
    scores: Indices = variant.letter_counts @ (variant.columns[:, words] > 0)
    return scores.astype(np.float64)


def likeliest_first(position: Position, words: Indices) -> Indices:
    """Order words by weight, then by the `letters` score."""
    scores = letter_scores(position.variant, words)
    return words[np.lexsort((words, -scores, -position.weights[words]))]


def scores(position: Position, strategy: str) -> tuple[Indices, Weights]:
    """Every guess that the strategy considers, and its score."""
    candidates = position.candidates
    if strategy == "letters":
        known = candidates[position.proposable[candidates]]
        guesses = known if len(known) else candidates
        return guesses, letter_scores(position.variant, guesses)
    guesses = np.flatnonzero(position.proposable)
    measured = splits(position.variant, guesses, candidates, position.weights_of(candidates))
    return guesses, getattr(measured, strategy)


def places(values: Weights, strategy: str) -> Indices:
    """For each score, how many distinct scores are better."""
    losses = -values if strategy in HIGHER_IS_BETTER else values
    order = np.argsort(losses)
    ranks = np.empty(len(values), np.intp)
    ranks[order] = np.cumsum(np.diff(losses[order], prepend=losses[order[0]]) > TIE)
    return ranks


def rank(position: Position, strategy: str, top: int) -> Advice:
    """Rank guesses by score; ties go to a possible answer, the more familiar word, then A to Z."""
    guesses, values = scores(position, strategy)
    possible = np.isin(guesses, position.candidates, kind="table")
    ranks = places(values, strategy)
    suggestions = tuple(
        Suggestion(position.variant.words[guesses[row]], float(values[row]), bool(possible[row]))
        for row in np.lexsort((guesses, ~possible, ranks))[:top]
    )
    return Advice(strategy, len(position.candidates), suggestions, int((ranks == 0).sum()))
