"""The guesses worth trying in a position, as a heap with the most promising on top."""

import numpy as np

from bot.solver.kernels import entry_kernel, inlined, kernel
from bot.solver.kernels.bounds import extra_allowed, guess_bound
from bot.solver.kernels.scan import measure, scan
from bot.solver.kernels.state import INFINITE, WORK, Members, Numbers, State

GUESS_BITS = 17  # a queue entry holds its guess in these, below its promise


@inlined
def promise(state: State, own: int, extra: int, crowding: float, turns: int) -> int:
    """Score a guess for the queue, lowest first. Crowding counts more where escape is hard."""
    if turns <= 2:
        return 64 * (extra if turns == 2 else -own) + (own == 0)
    share = 8 if state.hard or turns == 3 else 2
    return 64 * (extra - own) + share * np.int64(min(crowding, 2.0**40))  # type: ignore[return-value]


@entry_kernel
def shortlist(state: State, group: Members, depth: int, weight: int, turns: int, limit: int) -> int:
    """Queue each guess whose bound is under `limit`, the best first, and return how many."""
    queue, bounds, length = state.queue[depth], state.bounds[depth], 0
    useless = weight - state.weights[group[0]]  # the extra of a guess that splits nothing
    if turns > 1 and guess_bound(weight, 0, 0, turns) < limit:
        most = min(useless - 1, extra_allowed(weight, turns, limit))
        count = scan(state, group, depth, most, np.bool_(True))
        for answer in group:
            state.is_candidate[state.guess_of[answer]] = True  # those are queued below
        for slot in range(count):
            extra, guess = state.extra[slot], state.scanned[slot]
            if extra <= most and not state.is_candidate[guess]:
                bounds[guess] = guess_bound(weight, 0, extra, turns)
                order = promise(state, 0, extra, state.crowding[slot], turns)
                queue[length] = order << GUESS_BITS | guess
                length += 1
        state.meter[WORK] += count // 2 + 4 * length
    for answer in group:
        guess, own = state.guess_of[answer], state.weights[answer]
        state.is_candidate[guess] = False
        extra, crowding = measure(state, group, guess, INFINITE)
        bounds[guess] = guess_bound(weight, own, extra, turns)
        if bounds[guess] < limit:
            queue[length] = promise(state, own, extra, crowding, turns) << GUESS_BITS | guess
            length += 1
    state.meter[WORK] += 2 * len(group) * len(group)
    # The first guess usually rules out most others, so they are not worth sorting yet.
    for index in range(1, length):
        if queue[index] < queue[0]:
            queue[0], queue[index] = queue[index], queue[0]
    return length


@inlined
def top_guess(state: State, depth: int) -> int:
    guess: int = state.queue[depth, 0] & ((1 << GUESS_BITS) - 1)
    return guess


@kernel
def drop_top(state: State, depth: int, length: int, limit: int, prune: bool) -> int:
    """Remove the top guess; if `prune`, also those that cannot beat `limit`. Return how many stay.

    The first call after `shortlist` must prune, as that is what builds the heap.
    """
    queue = state.queue[depth]
    if not prune:
        queue[0] = queue[length - 1]
        _sift(queue, 0, length - 1)
        return length - 1
    kept = 0
    for entry in queue[1:length]:
        if state.bounds[depth, entry & ((1 << GUESS_BITS) - 1)] < limit:
            queue[kept] = entry
            kept += 1
    for parent in range(kept // 2 - 1, -1, -1):
        _sift(queue, parent, kept)
    state.meter[WORK] += length + 6 * kept
    return kept


@inlined
def _sift(heap: Numbers, parent: int, length: int) -> None:
    entry = heap[parent]
    while 2 * parent + 1 < length:
        child = 2 * parent + 1
        if child + 1 < length:
            child += heap[child + 1] < heap[child]
        if heap[child] >= entry:
            break
        heap[parent] = heap[child]
        parent = child
    heap[parent] = entry
