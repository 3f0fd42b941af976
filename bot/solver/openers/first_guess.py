"""Advice for an empty game, from the opener table."""

import contextlib
import time

from bot.solver.game import Position
from bot.solver.openers.table import OpenerTable
from bot.solver.ranking import TIE, Advice, Suggestion
from bot.solver.search.budget import Budget, Value

RESCORED = 5
RESCORING_BEAM = 10
_MAX_REMEMBERED = 200
_rescored: dict[tuple[object, ...], Value] = {}


def from_table(position: Position, table: OpenerTable, budget: Budget, top: int) -> Advice:
    """The table's leaders, scored again if the position's weights are not the static ones."""
    variant = position.variant
    values = {opener.word: Value(opener.score, opener.loss) for opener in table.openers}
    is_static = position.weights is variant.weights
    if not is_static:
        values = _rescore(position, list(values)[:RESCORED], budget) or values
    ranked = list(values.items())
    if not is_static:
        ranked.sort(key=lambda pair: (pair[1].loss, pair[1].guesses))
    _, best = ranked[0]
    as_safe = [value for value in values.values() if value.loss == best.loss]
    ties = sum(value.guesses - best.guesses < TIE for value in as_safe)
    suggestions = tuple(
        Suggestion(word, value.guesses, bool(variant.likely[variant.index[word]]), 1 - value.loss)
        for word, value in ranked[:top]
    )
    count = len(position.candidates)
    return Advice("optimal", count, suggestions, ties, table.proven and is_static, count)


def _rescore(position: Position, words: list[str], budget: Budget) -> dict[str, Value]:
    """Score as many words as time allows, keeping the values, as weights change once a day."""
    from bot.solver.search.optimal import get_ready, value_after

    get_ready(position.variant)
    deadline, values = time.perf_counter() + budget.seconds, {}
    weights = hash(position.weights.tobytes())
    if len(_rescored) > _MAX_REMEMBERED:
        _rescored.clear()
    with contextlib.suppress(TimeoutError):
        for word in words:
            key = (position.variant.digest, position.hard, position.everyday, weights, word)
            if (value := _rescored.get(key)) is None:
                portion = Budget(seconds=deadline - time.perf_counter(), beam=RESCORING_BEAM)
                value = _rescored[key] = value_after(position, word, position.candidates, portion)
            values[word] = value
    return values
