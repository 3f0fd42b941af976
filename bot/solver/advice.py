"""The best next guesses from a position, by any strategy."""

from bot.solver.game import Position
from bot.solver.ranking import Advice, rank

STRATEGIES = ("entropy", "expected", "minimax", "letters")
DEFAULT_STRATEGY = STRATEGIES[0]


def advise(position: Position, strategy: str, top: int) -> Advice:
    if not len(position.candidates):
        return Advice(strategy, 0, (), 0)
    return rank(position, strategy, top)
