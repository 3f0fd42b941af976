"""Estimates the expected guesses of a position that there is no room or time to search."""

import numpy as np

from bot.solver.game import Position
from bot.solver.ranking import Advice, Suggestion, splits

SECONDS_PER_PATTERN = 5e-9
MAX_PATTERNS = 200_000_000
FEWEST_SAMPLED = 100
LEADERS = 40


def estimated_advice(position: Position, top: int, seconds: float) -> Advice:
    """Screen every guess on a sample of the candidates, and score the leaders on them all."""
    variant, answers = position.variant, position.candidates
    guesses, weights = np.flatnonzero(position.proposable), position.weights_of(answers)
    affordable = min(MAX_PATTERNS, seconds / SECONDS_PER_PATTERN) / len(guesses)
    step = int(np.ceil(len(answers) / max(affordable, FEWEST_SAMPLED)))
    screened = splits(variant, guesses, answers[::step], weights[::step]).entropy
    leaders = np.sort(guesses[np.argsort(-screened, kind="stable")[: max(LEADERS, top)]])
    if len(answers) <= LEADERS:
        leaders = np.union1d(leaders, answers[position.proposable[answers]])

    chances = weights / weights.sum()
    bits_left = -(chances @ np.log2(chances)) - splits(variant, leaders, answers, weights).entropy
    own = np.zeros(len(variant.words))
    own[answers] = chances
    # A curve through searched values: 1.5 guesses for two words, 2.6 for 100, 3.4 for 2,315.
    scores = 2 - own[leaders] + 0.45 * np.maximum(bits_left, 0) ** 0.7
    suggestions = tuple(
        Suggestion(variant.words[leaders[row]], float(scores[row]), bool(own[leaders[row]]))
        for row in np.argsort(scores, kind="stable")[:top]
    )
    return Advice("optimal", len(answers), suggestions, 1)
