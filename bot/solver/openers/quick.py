"""Quick answers about start words: one-step rankings, and ratings of a player's own."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TypeVar

import numpy as np

from bot.solver.advice import advise
from bot.solver.boards.advice import advise_boards
from bot.solver.game import Game, Position
from bot.solver.jobs import Job
from bot.solver.openers.table import lists_digest, read_table
from bot.solver.ranking import Advice, letter_scores, places, splits
from bot.solver.search.budget import Budget
from bot.solver.selfplay import BUDGET, Policy, Summary, simulate
from bot.solver.variants.variant import Variant, Weights

MAX_RATINGS = 1000
QUICK = Budget(seconds=1)

Run = tuple[str, ...]  # fixed start words
Key = TypeVar("Key")
Kept = TypeVar("Kept")
_summaries: dict[tuple[str, Policy], Summary] = {}
_ratings: dict[tuple[str, Policy, tuple[Run, ...]], "Rating"] = {}


@dataclass(frozen=True)
class RatedRun:
    words: Run
    played: Summary
    score: float  # mean guesses: the opener table's figure if it has one, or else as played


@dataclass(frozen=True)
class Rating:
    runs: tuple[RatedRun, ...]
    best_word: str
    best_mean: float
    is_quick: bool  # whether the best word is from a quick ranking, for want of a table


@lru_cache(maxsize=64)
def quick_ranking(
    variant: Variant,
    hard: bool,
    everyday: bool,
    strategy: str,
    top: int,
    is_quick: bool,
    refused: tuple[str, ...] = (),
) -> tuple[Advice, str | None]:
    """The best start words with no table, and the first one's follow-up if it is all grey."""
    if variant.rules.boards > 1:
        return advise_boards(Game(variant).positions(everyday), strategy, top), None
    start = Game(variant, hard).position(everyday=everyday).without(refused)
    advice = advise(start, strategy, top, QUICK, is_quick)
    return advice, after_grey(start, advice.suggestions[0].word, strategy, QUICK, is_quick)


def after_grey(
    start: Position, word: str, strategy: str, budget: Budget = BUDGET, is_quick: bool = False
) -> str | None:
    """The next guess if the opener is all grey, or None if no likely answer gives that."""
    turn, fitting = next(start.split(word, start.fitting))
    after = start.after(turn, fitting)
    if set(turn.colours) != {"x"} or after.widened:
        return None
    return advise(after, strategy, 1, budget, is_quick).suggestions[0].word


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


def cached_rating(variant: Variant, policy: Policy, runs: tuple[Run, ...]) -> Rating | None:
    """Return a rating that is already known, which need not wait behind other jobs."""
    return _ratings.get((lists_digest(variant, policy.everyday), policy, runs))


def rate(variant: Variant, policy: Policy, runs: tuple[Run, ...], job: Job) -> Rating:
    """Play every likely answer after each run, and after the best start word if need be."""
    is_optimal = policy.strategy == "optimal"
    table = read_table(variant, policy.hard, policy.everyday) if is_optimal else None
    listed: dict[Run, float] = {}
    if table:
        listed = {(opener.word,): opener.score for opener in table.openers}
        best, to_play = table.openers[0].word, runs
    else:
        start = Game(variant, policy.hard).position(everyday=policy.everyday)
        best = advise(start, policy.strategy, 1, BUDGET).suggestions[0].word
        to_play = (*runs, (best,))
    answers = sorted(variant.spelt(np.flatnonzero(variant.likely)))
    job.begin("Playing every answer", len(answers) * len(to_play))
    # A table's scores leave the rare answers out, so these games must too.
    played = {
        run: _summary(variant, replace(policy, openers=run, guards=False), answers, job)
        for run in to_play
    }
    scores = {run: summary.weighted_mean for run, summary in played.items()} | listed
    rated = tuple(RatedRun(run, played[run], scores[run]) for run in runs)
    rating = Rating(rated, best, scores[best,], is_quick=is_optimal and not table)
    # Without a table the best opener is only a guess, which a later table will correct.
    if not rating.is_quick:
        _keep(_ratings, (lists_digest(variant, policy.everyday), policy, runs), rating)
    return rating


def _summary(variant: Variant, policy: Policy, answers: list[str], job: Job) -> Summary:
    key = (lists_digest(variant, policy.everyday), policy)
    if summary := _summaries.get(key):
        job.done += len(answers)
        return summary
    return _keep(_summaries, key, simulate(variant, policy, answers, job).summary())


def _keep(cache: dict[Key, Kept], key: Key, value: Kept) -> Kept:
    if len(cache) >= MAX_RATINGS:
        del cache[next(iter(cache))]
    cache[key] = value
    return value
