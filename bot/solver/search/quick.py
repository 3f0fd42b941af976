"""Ranks guesses with numpy alone, for the time in which the search is still being compiled."""

import numpy as np

from bot.solver.game import Position
from bot.solver.matrix import Indices
from bot.solver.ranking import Advice, Suggestion, pattern_cells
from bot.solver.variants.variant import Weights

MAX_ANSWERS = 400  # more are sampled


def quick_advice(position: Position, top: int) -> Advice:
    """Rank guesses by the least chance of losing in the last two turns, then by an estimate."""
    guesses, candidates = np.flatnonzero(position.proposable), position.candidates
    expected, lost = quick_values(position, guesses)
    possible = np.isin(guesses, candidates, kind="table")
    order = np.lexsort((guesses, ~possible, expected.round(9), lost.round(9)))
    suggestions = tuple(
        Suggestion(position.variant.words[guesses[row]], float(expected[row]), bool(possible[row]))
        for row in order[:top]
    )
    return Advice("optimal", len(candidates), suggestions, 1)


def quick_values(position: Position, guesses: Indices) -> tuple[Weights, Weights]:
    """Estimate each guess's expected guesses, and its chance of losing if two turns remain.

    An answer with h heavier ones in its group takes about 3 + ln(h) / 4 guesses.
    """
    variant, answers = position.variant, position.candidates
    weights = position.weights_of(answers)
    own = np.zeros(len(variant.words))
    own[answers] = weights / weights.sum()
    step = -(-len(answers) // MAX_ANSWERS)
    answers = answers[np.argsort(-weights, kind="stable")][::step]
    chances = own[answers] / own[answers].sum()
    added = np.append(0, 1 + 0.25 * np.log(step * np.arange(1, len(answers))))
    measured = []
    for cells in pattern_cells(variant, guesses, answers):
        heavier, tally = np.empty(cells.T.shape, np.int16), np.zeros(cells.max() + 1, np.int16)
        for row, of_answer in zip(heavier, cells.T.copy(), strict=True):
            tally.take(of_answer, out=row)
            tally[of_answer] = row + 1
        measured.append((chances @ added[heavier], chances @ (heavier > 0)))
    extra, crowded = np.hstack(measured)
    lost = {1: 1 - own[guesses], 2: crowded}.get(position.turns_left, 0 * crowded)
    return 2 - own[guesses] + extra, lost
