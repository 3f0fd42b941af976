"""The public functions, which take and return plain words and check what they are given."""

from collections.abc import Iterable

from bot.solver.advice import DEFAULT_STRATEGY, STRATEGIES, advise
from bot.solver.clues import Turn
from bot.solver.game import Game, Position
from bot.solver.pattern import DIGITS, normalise
from bot.solver.ranking import Advice, likeliest_first
from bot.solver.variant import Variant


def filter_words(variant: Variant, turns: Iterable[tuple[str, str]] = ()) -> list[str]:
    """The likely answers that fit the turns, likeliest first; if none does, the allowed words."""
    position = _position(variant, turns, hard=False)
    return variant.spelt(likeliest_first(position, position.candidates))


def suggest(
    variant: Variant,
    turns: Iterable[tuple[str, str]] = (),
    *,
    hard: bool = False,
    strategy: str = DEFAULT_STRATEGY,
    top: int = 5,
) -> Advice:
    """Rank the next guesses after turns such as `[("crane", "xyxxg")]`."""
    if strategy not in STRATEGIES:
        raise ValueError(f"The strategy must be one of {', '.join(STRATEGIES)}.")
    if top < 1:
        raise ValueError("top must be at least 1.")
    return advise(_position(variant, turns, hard), strategy, top)


def _position(variant: Variant, turns: Iterable[tuple[str, str]], hard: bool) -> Position:
    played = tuple(Turn(_word(variant, word), colours.lower()) for word, colours in turns)
    for turn in played:
        if len(turn.colours) != variant.length or set(turn.colours) - set(DIGITS):
            raise ValueError(f"{turn.colours!r} is not {variant.length} of g, y and x.")
    return Game(variant, hard, played).position()


def _word(variant: Variant, word: str) -> str:
    if len(normalise(word)) != variant.length:
        raise ValueError(f"{word!r} does not have {variant.length} letters.")
    return normalise(word)
