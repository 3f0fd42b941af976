"""Quick answers about start words: one-step rankings, and ratings of a player's own."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TypeVar

import numpy as np

from bot.solver.advice import advise
from bot.solver.game import Game, Position
from bot.solver.jobs import Job
from bot.solver.openers.table import read_table
from bot.solver.ranking import Advice, letter_scores, places, splits
from bot.solver.search.budget import Budget
from bot.solver.selfplay import BUDGET, Policy, Summary, simulate
from bot.solver.variants.variant import Variant, Weights

MAX_RATINGS = 1000
QUICK = Budget(seconds=1)

Kept = TypeVar("Kept")
_Key = tuple[str, Policy]
_summaries: dict[_Key, Summary] = {}
_ratings: dict[_Key, "Rating"] = {}


@dataclass(frozen=True)
class Rating:
    runs: tuple[Summary, ...]  # for the first word, the first two, and so on
    best_word: str
    best_mean: float
    is_quick: bool  # whether the best word is from a quick ranking, for want of a table


@lru_cache(maxsize=64)
def quick_ranking(
    variant: Variant, hard: bool, strategy: str, top: int
) -> tuple[Advice, str | None]:
    """The best start words with no table, and the first one's follow-up if it is all grey."""
    start = Game(variant, hard).position()
    advice = advise(start, strategy, top, QUICK)
    return advice, after_grey(start, advice.suggestions[0].word, strategy, QUICK)


def after_grey(start: Position, word: str, strategy: str, budget: Budget = BUDGET) -> str | None:
    """The next guess if the opener is all grey, or None if no likely answer gives that."""
    turn, fitting = next(start.split(word, start.fitting))
    after = start.after(turn, fitting)
    if set(turn.colours) != {"x"} or after.widened:
        return None
    return advise(after, strategy, 1, budget).suggestions[0].word


def one_step_scores(variant: Variant, strategy: str) -> tuple[list[str], Mapping[str, Weights]]:
    """Every allowed word, best first by a one-step strategy, with its scores and percentile."""
    start, words = Game(variant).position(), np.arange(len(variant.words))
    measured = splits(variant, words, start.likely, start.weights_of(start.likely))
    scores = {**vars(measured), "letters": letter_scores(variant, words)}
    ranks = places(scores[strategy], strategy)
    better = np.searchsorted(np.sort(ranks), ranks)
    scores["percentile"] = 100 * (1 - better / len(words))
    order = np.lexsort((words, ~variant.likely, ranks))
    return variant.spelt(order), {name: values[order] for name, values in scores.items()}


def cached_rating(variant: Variant, policy: Policy) -> Rating | None:
    """Return a rating that is already known, which need not wait behind other jobs."""
    return _ratings.get((variant.digest, policy))


def rate(variant: Variant, policy: Policy, job: Job) -> Rating:
    """Play every likely answer after the policy's first opener, its first two, and so on."""
    table = read_table(variant, policy.hard) if policy.strategy == "optimal" else None
    runs = [policy.openers[: count + 1] for count in range(len(policy.openers))]
    if table:
        best = table.openers[0].word
    else:
        start = Game(variant, policy.hard).position()
        best = advise(start, policy.strategy, 1, BUDGET).suggestions[0].word
        runs.append((best,))
    answers = sorted(variant.spelt(np.flatnonzero(variant.likely)))
    job.begin("Playing every answer", len(answers) * len(runs))
    played = [_summary(variant, replace(policy, openers=run), answers, job) for run in runs]
    rating = Rating(
        tuple(played[: len(policy.openers)]),
        best,
        table.best_mean if table else played[-1].weighted_mean,
        is_quick=policy.strategy == "optimal" and not table,
    )
    # Without a table the best opener is only a guess, which a later table will correct.
    if not rating.is_quick:
        _keep(_ratings, (variant.digest, policy), rating)
    return rating


def _summary(variant: Variant, policy: Policy, answers: list[str], job: Job) -> Summary:
    key = (variant.digest, policy)
    if summary := _summaries.get(key):
        job.done += len(answers)
        return summary
    return _keep(_summaries, key, simulate(variant, policy, answers, job).summary())


def _keep(cache: dict[_Key, Kept], key: _Key, value: Kept) -> Kept:
    if len(cache) >= MAX_RATINGS:
        del cache[next(iter(cache))]
    cache[key] = value
    return value
