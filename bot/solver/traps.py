"""Makes up positions in which the words left differ in one letter, as with _IGHT."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from random import Random

import numpy as np

from bot.solver.clues import Turn
from bot.solver.game import Game
from bot.solver.pattern import score
from bot.solver.variants.variant import Variant

TURNS_LEFT = 3
MIN_WORDS = TURNS_LEFT + 1  # too many to try one by one
MAX_TURNS_PLAYED = 3  # more would leave no trap standing
MAX_WORDS_LEFT = 15  # few enough to think through
MAX_ATTEMPTS, WORDS_TRIED = 200, 40


@dataclass(frozen=True)
class Trap:
    game: Game
    answer: str
    shape: str  # such as `_ight`
    words: tuple[str, ...]  # of that shape, which still fit


def traps(variant: Variant, hard: bool, chance: Random) -> Iterator[Trap]:
    """Yield random traps, reached by turns that a person might play. Some lists have none.

    In hard mode, which allows no way out of a trap, the game stops a turn short of it.
    """
    families = _families(variant)
    played = min(max(variant.rules.turns - TURNS_LEFT, 1), MAX_TURNS_PLAYED)
    if not families or variant.rules.turns < 2:
        return
    weights = [
        variant.weights[[variant.index[word] for word in family]].sum() for _, family in families
    ]
    for shape, family in chance.choices(families, weights, k=MAX_ATTEMPTS):
        answer = chance.choice(family)
        game = Game(variant, hard)
        for _ in range(max(played - 1, 1) if hard else played - 1):
            if word := _sparing(game, family, answer, chance):
                game = _after(game, word, answer)
        others = [word for word in _fitting(game, family) if word != answer]
        if others and not hard:
            game = _after(game, chance.choice(others), answer)
        words = _fitting(game, family)
        if game.turns and len(words) >= MIN_WORDS and len(game.position().likely) <= MAX_WORDS_LEFT:
            yield Trap(game, answer, shape, words)


@lru_cache(maxsize=8)
def _families(variant: Variant) -> list[tuple[str, tuple[str, ...]]]:
    """Return each shape with one blank that enough everyday answers have, and those answers."""
    by_shape = defaultdict(list)
    for word in variant.spelt(np.flatnonzero(variant.likely & variant.everyday)):
        for gap in range(len(word)):
            by_shape[f"{word[:gap]}_{word[gap + 1 :]}"].append(word)
    return [(shape, tuple(words)) for shape, words in by_shape.items() if len(words) > MIN_WORDS]


def _sparing(game: Game, family: tuple[str, ...], answer: str, chance: Random) -> str:
    """Return an outsider that heeds the clues and rules out little of the family, or ""."""
    variant, likely = game.variant, game.position().likely
    known = variant.spelt(likely[: max(WORDS_TRIED, len(likely) // 4)])  # the best known come first
    outsiders = [word for word in known if word not in family]
    members = np.array([variant.index[word] for word in (answer, *_fitting(game, family))])

    def merit(word: str) -> int:
        patterns = variant.patterns(word, members)
        return int(np.count_nonzero(patterns == patterns[0])) + 2 * len(set(word))  # few repeats

    return max(chance.sample(outsiders, min(WORDS_TRIED, len(outsiders))), key=merit, default="")


def _after(game: Game, word: str, answer: str) -> Game:
    return Game(game.variant, game.hard, (*game.turns, Turn(word, score(word, answer))))


def _fitting(game: Game, words: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(
        word for word in words if all(score(turn.word, word) == turn.colours for turn in game.turns)
    )
