"""The best next guesses from a position, by any strategy."""

from bot.solver.catalog import DEFAULT, Catalog
from bot.solver.clues import Turn
from bot.solver.game import Game, Position
from bot.solver.ranking import Advice, rank

STRATEGIES = ("entropy", "expected", "minimax", "letters")
DEFAULT_STRATEGY = STRATEGIES[0]


def advise(position: Position, strategy: str, top: int) -> Advice:
    if not len(position.candidates):
        return Advice(strategy, 0, (), 0)
    return rank(position, strategy, top)


def warm_up(catalog: Catalog) -> None:
    """Load the default variant and the kernels, compiling them if need be."""
    variant = catalog.load(DEFAULT)
    position = Game(variant, turns=(Turn("crane", "xyxxg"),)).position()
    for strategy in STRATEGIES:
        advise(position, strategy, 1)
