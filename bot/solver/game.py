"""A game, and the position that its clues lead to."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from bot.solver.clues import Clues, Turn
from bot.solver.matrix import Indices, Mask
from bot.solver.pattern import decode
from bot.solver.variants.variant import Variant, Weights


@dataclass(frozen=True, eq=False)
class Position:
    """The clues so far, with the words that fit them and the guesses that they allow."""

    variant: Variant
    clues: Clues
    hard: bool
    weights: Weights
    fitting: Indices  # every allowed word that fits, blocked ones too
    everyday: bool = False  # whether the bot proposes only words that an ordinary player knows

    @classmethod
    def of(
        cls,
        variant: Variant,
        clues: Clues,
        hard: bool = False,
        weights: Weights | None = None,
        everyday: bool = False,
    ) -> "Position":
        weights = variant.weights if weights is None else weights
        return cls(variant, clues, hard, weights, np.flatnonzero(clues.fitting(variant)), everyday)

    def after(self, turn: Turn, fitting: Indices) -> "Position":
        """The next position, for a caller that already knows which words fit the turn."""
        clues = replace(self.clues, turns=(*self.clues.turns, turn))
        return replace(self, clues=clues, fitting=fitting)

    def split(self, word: str, answers: Indices) -> Iterator[tuple[Turn, Indices]]:
        """Each turn that the word can lead to, with those of the answers that give it."""
        patterns = self.variant.patterns(word, answers)
        order = np.argsort(patterns, kind="stable")
        patterns, answers = patterns[order], answers[order]
        ends = [*(np.flatnonzero(np.diff(patterns)) + 1).tolist(), len(answers)]
        for start, end in pairwise([0, *ends]):
            yield Turn(word, decode(int(patterns[start]), len(word))), answers[start:end]

    @cached_property
    def likely(self) -> Indices:
        return self.fitting[self.variant.likely[self.fitting]]

    @cached_property
    def rare(self) -> Indices:
        """The words that fit and may be shown, but are not likely answers."""
        shown = self.fitting[self.fitting < self.variant.suggestable]
        return shown[~self.variant.likely[shown]]

    @property
    def widened(self) -> bool:
        """Whether no likely answer fits, so that every allowed word is in play."""
        return not len(self.likely)

    @property
    def candidates(self) -> Indices:
        return self.rare if self.widened else self.likely

    @property
    def turns_left(self) -> int:
        return self.variant.rules.turns - len(self.clues.turns)

    @cached_property
    def legal(self) -> Mask:
        """For each word that may be suggested, whether it may be played now."""
        if self.hard:
            return self.clues.hard_mode_guesses(self.variant)[: self.variant.suggestable]
        return np.ones(self.variant.suggestable, np.bool_)

    @cached_property
    def proposable(self) -> Mask:
        """For each word that may be suggested, whether the bot may propose it now.

        Among everyday words, a rare one is proposed only if it fits and no everyday one does.
        """
        if not self.everyday:
            return self.legal
        known = self.variant.everyday[: self.variant.suggestable].copy()
        shown = self.fitting[self.fitting < self.variant.suggestable]
        if not known[shown].any():
            known[shown] = True
        return self.legal & known

    def weights_of(self, answers: Indices) -> Weights:
        """The answers' weights; words off an unweighted list are all equally likely."""
        weights = self.weights[answers]
        return weights if weights.all() else np.ones(len(answers))


@dataclass(frozen=True)
class Game:
    variant: Variant
    hard: bool = False
    turns: tuple[Turn, ...] = ()

    @property
    def won(self) -> bool:
        return bool(self.turns) and self.turns[-1].wins

    @property
    def over(self) -> bool:
        return self.won or len(self.turns) >= self.variant.rules.turns

    def position(self, weights: Weights | None = None, everyday: bool = False) -> Position:
        return Position.of(self.variant, Clues(self.turns), self.hard, weights, everyday)
