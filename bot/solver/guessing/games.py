"""The games that could lie behind a grid, found row by row with a particle filter."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bot.solver.guessing.habits import Habits, uses
from bot.solver.guessing.knowledge import Knowledge
from bot.solver.guessing.lexicon import Lexicon
from bot.solver.guessing.model import Model, softmax, thinned
from bot.solver.matrix import Indices
from bot.solver.variants.variant import Weights

MAX_GAMES = 128
MAX_RIVALS = 1000  # the words that stand for all that could have been played instead
FITTING_BOOST = 100  # so that the few words that fit are among them
BARRED_SCORE = -15.0  # not minus infinity, since a grid may leave no other way
# The part of a word's chance that ignores later rows, which ranks the words that no game kept.
UNCONFIRMED_SHARE = 0.02


@dataclass(frozen=True)
class PlausibleGames:
    played: Indices  # a line for each row, holding every game's word
    left: Indices  # the same, with the likely answers left after it
    chances: Weights  # of each game
    ranked: list[Indices]  # each row's words, likeliest first


def plausible_games(
    lexicon: Lexicon,
    rows: Sequence[str],
    options: Sequence[Indices],
    habits: Habits,
    hard: bool,
    model: Model,
) -> PlausibleGames:
    """Weigh the games that take each row's word from its options, which are in ascending order."""
    played, left = np.zeros((2, 0, 1), np.intp)
    chances, so_far = np.ones(1), []
    next_chances = habits.opener_chances(lexicon, model)[options[0], None]
    for number, words in enumerate(options, 1):
        joint = (next_chances * chances).T
        joint /= joint.sum()
        so_far.append(joint.sum(axis=0))
        kept, kept_chances = thinned(joint.ravel(), MAX_GAMES)
        games, picks = np.divmod(kept, len(words))
        chances = joint.ravel()[kept] / kept_chances
        played = np.vstack([played[:, games], words[picks]])
        knowledge = Knowledge(lexicon, played, rows[:number])
        left = np.vstack([left[:, games], knowledge.left])
        if number < len(options):
            next_chances = later_chances(knowledge, options[number], habits, hard, model)
    chances /= chances.sum()
    ranked = []
    for words, picked, early in zip(options, played, so_far, strict=True):
        overall = np.bincount(np.searchsorted(words, picked), chances, len(words))
        ranked.append(words[np.argsort(-overall - UNCONFIRMED_SHARE * early, kind="stable")])
    return PlausibleGames(played, left, chances, ranked)


def later_chances(
    knowledge: Knowledge, words: Indices, habits: Habits, hard: bool, model: Model
) -> Weights:
    """Return the chance that each of the words is played next, with a column for each game."""
    variant = knowledge.lexicon.variant
    appeal = model.word_scores(knowledge.lexicon) + model.later["used"] * uses(variant, habits.used)
    others = np.setdiff1d(np.arange(len(appeal)), words, assume_unique=True)
    importance = softmax(appeal) * np.where(knowledge.fits.any(axis=1), FITTING_BOOST, 1)
    rivals, rival_chances = thinned(importance[others], MAX_RIVALS)
    pool = np.concatenate([words, others[rivals]])
    appeal[others[rivals]] -= np.log(rival_chances)

    scores = model.clue_scores(knowledge, pool) + appeal[pool, None]
    scores[knowledge.barred(pool, hard)] += BARRED_SCORE
    for game, before in enumerate(variant.spelt(knowledge.played[-1])):
        for word, count in habits.used_after.get(before, {}).items():
            habit = model.later["used_after"] * np.log1p(count)
            scores[pool == variant.index.get(word, -1), game] += habit
    odds = np.exp(scores - scores.max(axis=0))
    chances: Weights = odds[: len(words)] / odds.sum(axis=0, dtype=np.float64)
    return chances
