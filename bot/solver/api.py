"""The public functions, which take and return plain words and check what they are given."""

from collections.abc import Iterable

from bot.solver.advice import DEFAULT_STRATEGY, STRATEGIES, advise
from bot.solver.clues import Turn
from bot.solver.game import Game, Position
from bot.solver.pattern import DIGITS
from bot.solver.ranking import Advice, likeliest_first
from bot.solver.search.budget import DEFAULT_SECONDS, Budget
from bot.solver.selfplay import Policy, play_one
from bot.solver.variants.variant import Variant


def filter_words(variant: Variant, turns: Iterable[tuple[str, str]] = ()) -> list[str]:
    """List the likely answers that fit, likeliest first; failing that, the allowed words."""
    position = _position(variant, turns, hard=False)
    return variant.spelt(likeliest_first(position, position.candidates))


def suggest(
    variant: Variant,
    turns: Iterable[tuple[str, str]] = (),
    *,
    hard: bool = False,
    strategy: str = DEFAULT_STRATEGY,
    top: int = 5,
    seconds: float = DEFAULT_SECONDS,
) -> Advice:
    """Rank the next guesses after turns such as `[("crane", "xyxxg")]`."""
    if top < 1 or not seconds > 0:
        raise ValueError("top and seconds must be above 0.")
    return advise(_position(variant, turns, hard), _strategy(strategy), top, Budget(seconds))


def autoplay(
    variant: Variant,
    answer: str,
    openers: Iterable[str] = (),
    *,
    hard: bool = False,
    strategy: str = DEFAULT_STRATEGY,
) -> list[tuple[str, str]]:
    """Play a game against a known answer, starting with the openers, and return its turns."""
    if (answer := _word(variant, answer)) not in variant.index:
        raise ValueError(f"{answer!r} is not a {variant.name} word.")
    policy = Policy(hard, _strategy(strategy), tuple(_word(variant, word) for word in openers))
    return list(play_one(variant, policy, answer).turns)


def _strategy(name: str) -> str:
    if name not in STRATEGIES:
        raise ValueError(f"The strategy must be one of {', '.join(STRATEGIES)}.")
    return name


def _position(variant: Variant, turns: Iterable[tuple[str, str]], hard: bool) -> Position:
    played = tuple(Turn(_word(variant, word), colours.lower()) for word, colours in turns)
    for turn in played:
        if len(turn.colours) != variant.length or set(turn.colours) - set(DIGITS):
            raise ValueError(f"{turn.colours!r} is not {variant.length} of g, y and x.")
    return Game(variant, hard, played).position()


def _word(variant: Variant, word: str) -> str:
    if len(variant.plain(word)) != variant.length:
        raise ValueError(f"{word!r} does not have {variant.length} letters.")
    return variant.plain(word)
