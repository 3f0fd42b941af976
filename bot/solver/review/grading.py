"""A finished game, turn by turn: what each guess cost, and what luck gave or took.

With V the expected guesses under best play and Q those after the word that was played:
cost = Q - V, and luck = Q - 1 - (V of the next position). So a win takes par + costs - lucks.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from statistics import NormalDist, fmean

import numpy as np

from bot.solver.clues import Turn
from bot.solver.game import Game, Position
from bot.solver.openers.table import read_table
from bot.solver.ranking import TIE
from bot.solver.search.budget import Budget, Value
from bot.solver.search.optimal import best_guesses, outcomes
from bot.solver.selfplay import MAX_PATTERNS_IN_CHAT, Policy, play_one
from bot.solver.variants.variant import Variant

# Budgets of work, so that a game always gets the same skill.
TURN_BUDGET = Budget(work=150_000_000, patience=2)
OPENER_BUDGET = Budget(work=600_000_000, beam=50, patience=1, max_patterns=MAX_PATTERNS_IN_CHAT)
BOT_BUDGET = Budget(work=50_000_000, patience=3, max_patterns=MAX_PATTERNS_IN_CHAT)
LOSS_IN_GUESSES = 3  # what skill charges for adding a certain loss

Outcomes = Sequence[tuple[float, Value]]


@dataclass(frozen=True)
class Choice:
    """A word, and how it splits the words left."""

    word: str
    groups: int
    largest: int
    value: Value


@dataclass(frozen=True)
class ReviewedTurn:
    turn: Turn
    position: Position  # before it
    after: int
    played: Choice
    best: Choice
    luck: float
    luck_score: int
    variance: float  # of luck, over the colours that could have come
    approximate: bool

    @property
    def before(self) -> int:
        return _count(self.position)

    @property
    def cost(self) -> float:
        """The expected guesses that the word added. It is never below 0, even for a gamble."""
        return _beyond_rounding(self.played.value.guesses - self.best.value.guesses)

    @property
    def risk(self) -> float:
        """The chance of losing that the word added."""
        return _beyond_rounding(self.played.value.loss - self.best.value.loss)

    @property
    def is_gamble(self) -> bool:
        return self.risk > 0 and self.played.value.guesses < self.best.value.guesses - TIE

    @property
    def penalty(self) -> float:
        return self.cost + LOSS_IN_GUESSES * self.risk

    @property
    def skill(self) -> int | None:
        return _skill(self.penalty) if self.position.clues.turns else None


@dataclass(frozen=True)
class Review:
    game: Game
    turns: tuple[ReviewedTurn, ...]
    bot: tuple[Turn, ...]  # how the bot would have played; empty if the answer is unknown

    @property
    def par(self) -> float:
        return self.turns[0].best.value.guesses

    @property
    def cost(self) -> float:
        return math.fsum(turn.cost for turn in self.turns)

    @property
    def luck(self) -> float:
        return math.fsum(turn.luck for turn in self.turns)

    @property
    def skill(self) -> int | None:
        """The score, to 99, of the turns after the first, bar those playing the only word left."""
        graded = [turn.penalty for turn in self.turns[1:] if turn.before > 1 or turn.penalty]
        return _skill(fmean(graded or [0])) if len(self.turns) > 1 else None

    @property
    def luck_score(self) -> int:
        spread = math.sqrt(sum(turn.variance for turn in self.turns))
        return round(99 * NormalDist().cdf(self.luck / spread)) if spread > TIE else 50

    @property
    def approximate(self) -> bool:
        """Whether the budget cut short a search behind a graded turn."""
        return any(turn.approximate for turn in self.turns[1:])


@lru_cache(maxsize=64)
def review(game: Game, answer: str | None) -> Review:
    """Grade each turn, by the static weights alone. Some word, listed or not, must fit them."""
    variant = game.variant
    if answer and answer not in variant.index:
        variant = variant.with_word(answer)
    stages = [Game(variant, game.hard, game.turns[: last + 1]) for last in range(len(game.turns))]
    # The start keeps the plain variant, whose opener table and cached openers still hold.
    positions = [Game(game.variant, game.hard).position(), *(stage.position() for stage in stages)]
    words = [turn.word for turn in game.turns]
    spreads = [_opener_outcomes(game.variant, game.hard, words[0])]
    spreads += [
        _outcomes(position, word, _turn_budget(position))
        for position, word in zip(positions[1:], words[1:], strict=False)
    ]
    played = [
        _choice(position, word, Value.of_turn(spread))
        for position, word, spread in zip(positions, words, spreads, strict=False)
    ]
    best = [_best(position, choice) for position, choice in zip(positions, played, strict=False)]
    end = Value(0.0, 0.0) if game.won else _searched_best(positions[-1]).value
    ahead = [*(choice.value for choice in best[1:]), end]
    left = [_count(position) for position in positions[1:]]
    turns = tuple(map(_reviewed, game.turns, positions, left, played, best, spreads, ahead))
    policy = Policy(game.hard, openers=(_searched_best(positions[0]).word,), budget=BOT_BUDGET)
    return Review(game, turns, play_one(variant, policy, answer).turns if answer else ())


def _turn_budget(position: Position) -> Budget:
    """The budget of a turn after the first. Its room shrinks, far slower than a real game does."""
    return replace(TURN_BUDGET, max_patterns=MAX_PATTERNS_IN_CHAT // len(position.clues.turns) ** 2)


def _count(position: Position) -> int:
    return max(1, len(position.candidates))


def _beyond_rounding(difference: float) -> float:
    return difference if difference > TIE else 0.0


def _skill(penalty: float) -> int:
    return min(98, round(99 * math.exp(-penalty))) if penalty else 99


def _outcomes(position: Position, word: str, budget: Budget) -> Outcomes:
    if not len(position.candidates):  # only a blocked word fits
        return [(1.0, Value(float(word not in position.variant.spelt(position.fitting)), 0.0))]
    return [outcome[1:] for outcome in outcomes(position, word, position.candidates, budget)]


@lru_cache(maxsize=2000)
def _opener_outcomes(variant: Variant, hard: bool, word: str) -> Outcomes:
    """An opener's outcomes, cached as they are slow to find and people keep their openers."""
    return _outcomes(Game(variant, hard).position(), word, OPENER_BUDGET)


def _choice(position: Position, word: str, value: Value) -> Choice:
    sizes = np.bincount(position.variant.patterns(word, position.candidates), minlength=1)
    return Choice(word, max(1, int(np.count_nonzero(sizes))), max(1, int(sizes.max())), value)


def _searched_best(position: Position) -> Choice:
    if not position.clues.turns:
        return _best_opener(position.variant, position.hard)
    if not len(position.candidates):
        return Choice("", 1, 1, Value(1.0, 0.0))
    advice = best_guesses(position, _turn_budget(position), 1, position.candidates)
    best = advice.suggestions[0]
    word, score, chance = best.word, best.score, best.win_chance
    if chance is None:  # only an estimate, which would not compare fairly
        value = Value.of_turn(_outcomes(position, word, _turn_budget(position)))
        return _choice(position, word, replace(value, proven=False))
    return _choice(position, word, Value(score, 1 - chance, advice.proven))


def _best_opener(variant: Variant, hard: bool) -> Choice:
    start = Game(variant, hard).position()
    if table := read_table(variant, hard):
        first = table.openers[0]
        return _choice(start, first.word, Value(first.score, first.loss, table.proven))
    word, proven = _untabled_opener(variant, hard)
    value = Value.of_turn(_opener_outcomes(variant, hard, word))
    return _choice(start, word, replace(value, proven=proven and value.proven))


@lru_cache(maxsize=16)
def _untabled_opener(variant: Variant, hard: bool) -> tuple[str, bool]:
    advice = best_guesses(Game(variant, hard).position(), OPENER_BUDGET, 1)
    return advice.suggestions[0].word, advice.proven


def _best(position: Position, played: Choice) -> Choice:
    """The search's best, unless the player's own legal word is as good."""
    found = _searched_best(position)
    is_legal = not (position.hard and position.clues.hard_mode_fault(played.word))
    safer = found.value.loss - played.value.loss
    if played.value.estimated:  # an estimate sees no losses, which must not earn it credit
        safer = min(safer, 0)
    as_good = safer > TIE or (safer > -TIE and played.value.guesses < found.value.guesses + TIE)
    if is_legal and as_good:
        return replace(played, value=replace(played.value, proven=found.value.proven))
    return found


def _reviewed(
    turn: Turn,
    position: Position,
    after: int,
    played: Choice,
    best: Choice,
    spread: Outcomes,
    ahead: Value,
) -> ReviewedTurn:
    """Work out a turn's luck from its possible outcomes and the value `ahead` that came."""
    # What a gamble saves on average goes to luck, which keeps the identity.
    luck = max(played.value.guesses, best.value.guesses) - 1 - ahead.guesses
    gaps = [(chance, value.guesses - ahead.guesses) for chance, value in spread]
    worse = sum(chance * (1 if gap > 1e-4 else 0.5 if gap > -1e-4 else 0) for chance, gap in gaps)
    mean = played.value.guesses - 1
    variance = sum(chance * (value.guesses - mean) ** 2 for chance, value in spread)
    proven = played.value.proven and best.value.proven and ahead.proven
    score = round(99 * round(worse, 9))
    return ReviewedTurn(turn, position, after, played, best, luck, score, variance, not proven)
