"""The chance that a person plays a word: a softmax of its features, times the fitted weights."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from bot.solver.guessing.knowledge import CLUE_FEATURES, TILE_FEATURES, Knowledge
from bot.solver.guessing.lexicon import WORD_FEATURES, Floats, Lexicon
from bot.solver.matrix import Indices
from bot.solver.variants.variant import Weights

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
OPENER_FEATURES = (*WORD_FEATURES, "opened_with")
TASTE_FEATURES = ("used", "usual_kind", "usual_letters")
LATER_FEATURES = (*WORD_FEATURES, *TASTE_FEATURES, *TILE_FEATURES, *CLUE_FEATURES, "used_after")


@dataclass(frozen=True, eq=False)
class Model:
    """The weight of each feature, by name, for the first row and for the others."""

    opener: dict[str, float]
    later: dict[str, float]

    def opener_scores(self, lexicon: Lexicon) -> Floats:
        """Return each word's score as a stranger's first."""
        return lexicon.features @ _vector(self.opener, WORD_FEATURES)

    def word_scores(self, lexicon: Lexicon, tastes: Floats) -> Floats:
        """Return the part of each word's score in a later row that no clue changes."""
        scores = lexicon.features @ _vector(self.later, WORD_FEATURES)
        return scores + tastes @ _vector(self.later, TASTE_FEATURES)

    def clue_scores(self, knowledge: Knowledge, words: Indices, probing: float) -> Floats:
        """Return the part of the words' scores that the clues give, with a column for each game."""
        by_tile = knowledge.tile_features() @ _vector(self.later, TILE_FEATURES)
        scores: Floats = knowledge.summed(by_tile, words)
        features = knowledge.clue_features(words, probing)
        for name, (has_it, size) in zip(CLUE_FEATURES, features, strict=True):
            scores += has_it * (self.later[name] * size)
        return scores


SHIPPED = Model(**json.loads(WEIGHTS_FILE.read_text(encoding="utf-8")))


def softmax(scores: Floats | Weights) -> Weights:
    odds = np.exp(scores - scores.max(), dtype=np.float64)
    chances: Weights = odds / odds.sum()
    return chances


def thinned(weights: Weights, size: int) -> tuple[Indices, Weights]:
    """Pick about `size` items to stand for all, and return them with each one's chance of that.

    The heavy items are all picked, and the light ones at even steps of weight, so with no dice.
    """
    if len(weights) <= size:
        return np.arange(len(weights)), np.ones(len(weights))
    parted = np.partition(weights, -size)
    totals = parted[:-size].sum() + np.cumsum(np.sort(parted[-size:]))
    # The step that would fill the places that are left if the heaviest 0, 1, 2... were all picked.
    steps = totals / np.arange(1, size + 1)
    chances = np.minimum(1, weights / max(steps.min(), np.finfo(np.float64).tiny))
    picked = np.flatnonzero(np.diff(np.floor(np.cumsum(chances) + 0.5), prepend=0) > 0)
    return picked, chances[picked]


def _vector(weights: dict[str, float], names: tuple[str, ...]) -> Floats:
    return np.array([weights[name] for name in names], np.float32)
