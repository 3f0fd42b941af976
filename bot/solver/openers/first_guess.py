"""Advice for an empty game, from the opener table."""

from bot.solver.game import Position
from bot.solver.openers.table import OpenerTable
from bot.solver.ranking import TIE, Advice, Suggestion
from bot.solver.search.budget import Budget

RESCORED = 5
RESCORING_BUDGET = Budget(beam=10)


def from_table(position: Position, table: OpenerTable, top: int) -> Advice:
    """Return the table's leaders whatever the weights, so that every command names one opener."""
    variant, best = position.variant, table.openers[0]
    ties = sum(
        abs(opener.loss - best.loss) < TIE and opener.score - best.score < TIE
        for opener in table.openers
    )
    suggestions = tuple(
        Suggestion(
            opener.word,
            opener.score,
            bool(variant.likely[variant.index[opener.word]]),
            1 - opener.loss,
        )
        for opener in table.openers[:top]
    )
    count, is_static = len(position.candidates), position.weights is variant.weights
    return Advice("optimal", count, suggestions, ties, table.proven and is_static, count)


def best_for_weights(position: Position, table: OpenerTable) -> str:
    """Return whichever of the table's leaders does best by the position's own weights."""
    from bot.solver.search.optimal import value_after

    def standing(word: str) -> tuple[float, float]:
        value = value_after(position, word, position.candidates, RESCORING_BUDGET)
        return value.loss, value.guesses

    return min((opener.word for opener in table.openers[:RESCORED]), key=standing)
