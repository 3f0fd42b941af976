"""Estimates how many guesses will solve no board, after each of a few guesses.

Every board takes one guess that solves it, so only the other guesses, the misses, can be saved.
A board with one word left is solved with no miss, and its word tells on the other boards in turn.
"""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from bot.solver.game import Position
from bot.solver.matrix import Indices, Mask, pattern_matrix
from bot.solver.pattern import decode
from bot.solver.variants.variant import Weights


class Deals(NamedTuple):
    """Ways in which the answers may fall."""

    answers: Indices  # a row for each board, of places in all boards' candidates, end to end
    chances: Weights
    are_all: bool


def deal(boards: Sequence[Position], most: int) -> Deals:
    """Return every deal if there are few enough, and otherwise a sample."""
    weights = [board.weights_of(board.candidates) for board in boards]
    sizes = [len(of_board) for of_board in weights]
    starts = np.cumsum([0, *sizes[:-1]])[:, None]
    if are_all := math.prod(sizes) <= most:
        answers = starts + np.indices(sizes).reshape(len(sizes), -1)
        chances = np.concatenate(weights)[answers].prod(axis=0)
    else:
        answers, chances = starts + even_sample(weights, most), np.ones(most)
    words = np.sort(np.concatenate([board.candidates for board in boards])[answers], axis=0)
    if (differ := np.diff(words, axis=0).all(axis=0)).any():  # no two boards share an answer
        answers, chances = answers[:, differ], chances[differ]
    return Deals(answers, chances / chances.sum(), are_all)


def even_sample(weights: Sequence[Weights], count: int) -> Indices:
    """Pick from each list at even steps of weight, in a shuffled order that is always the same."""
    steps = (np.arange(count) + 0.5) / count
    picks = [np.searchsorted(listed.cumsum() / listed.sum(), steps) for listed in weights]
    return np.random.default_rng(0).permuted(picks, axis=1)


def misses_after(
    boards: Sequence[Position], guesses: Indices, answers: Indices
) -> tuple[Weights, Indices]:
    """Return, for each deal's answers and each guess, the misses to expect from that guess on.

    Also return how many wrong words are then left that are one letter away from an answer.
    """
    variant = boards[0].variant
    words = np.concatenate([board.candidates for board in boards])
    board_of = np.repeat(np.arange(len(boards)), [len(board.candidates) for board in boards])
    dealt, columns = np.unique(answers, return_inverse=True)
    played = variant.columns.take(np.append(guesses, words[dealt]), axis=1)
    patterns = pattern_matrix(variant.columns.take(words, axis=1), played, variant.length)
    from_guess, from_answer = np.hsplit(patterns, [len(guesses)])
    deals = np.arange(answers.shape[1])

    # For each word and deal: a bit for each board whose answer would rule the word out, and
    # whether the word is one letter away from its own board's answer.
    ruled_out_by = np.zeros((len(words), len(deals)), np.uint32)
    is_near = np.zeros(ruled_out_by.shape, np.bool_)
    for board, of_board in enumerate(columns):
        colours = from_answer.take(of_board, axis=1)
        ruled_out_by |= (colours != colours[answers, deals][board_of]) * np.uint32(1 << board)
        is_near[board_of == board] = _one_short(variant.length)[colours[board_of == board]]

    # A case is one guess in one deal. A rival is a wrong word that still fits its board then.
    is_rival = from_guess[answers[board_of]] == from_guess[:, None]
    is_rival[answers, deals] = False
    shape = (len(boards), len(deals) * len(guesses))
    rival, case = np.divmod(np.flatnonzero(is_rival), shape[1])
    cell, word_in_deal = board_of[rival] * shape[1] + case, (rival, case // len(guesses))
    stoppers, near = ruled_out_by[word_in_deal], is_near[word_in_deal]
    bits = 1 << np.arange(len(boards), dtype=np.uint32)[:, None]
    while True:  # play every word that is certain, until that rules out no more
        rivals = np.bincount(cell, minlength=math.prod(shape)).reshape(shape)
        solved = ((rivals == 0) * bits).sum(axis=0, dtype=np.uint32)
        stays = np.flatnonzero(stoppers & solved[case] == 0)
        if len(stays) == len(cell):
            break
        cell, case, stoppers, near = cell[stays], case[stays], stoppers[stays], near[stays]
    traps = np.bincount(cell[near], minlength=math.prod(shape)).reshape(shape)
    later, is_stuck = np.zeros(shape[1]), rivals.any(axis=0)
    later[is_stuck] = _misses_when_stuck(1 + rivals[:, is_stuck], traps[:, is_stuck])
    is_miss = (words[answers][:, :, None] != guesses).all(axis=0)
    return is_miss + later.reshape(is_miss.shape), traps.sum(axis=0).reshape(is_miss.shape)


@cache
def _one_short(length: int) -> Mask:
    """For each pattern, whether all its tiles but one are green."""
    return np.array([decode(code, length).count("g") == length - 1 for code in range(3**length)])


def _misses_when_stuck(sizes: Indices, traps: Indices) -> Weights:
    """Estimate the misses to come where no word is certain, from a row for each board.

    That is the chance of missing on the smallest board, and terms fitted to the bot's own games.
    """
    is_open, largest = sizes > 1, sizes.max(axis=0)
    smallest = np.where(is_open, sizes, largest).min(axis=0)
    misses: Weights = (
        (1 - 1 / smallest)
        + 0.05 * np.log2(smallest / 2)
        + 0.13 * np.log2(largest / smallest)
        + 0.12 * np.log2(is_open.sum(axis=0))
        + 0.13 * np.maximum(traps - 1, 0).sum(axis=0)
    )
    return misses
