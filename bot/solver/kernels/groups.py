"""Splits answers by a guess, and follows each group's position."""

import numpy as np

from bot.solver.kernels import inlined, kernel
from bot.solver.kernels.bounds import guess_bound
from bot.solver.kernels.state import (
    BOUND,
    KEY,
    PATTERN,
    SETTLED,
    SIZE,
    START,
    UNLIMITED,
    WEIGHT,
    WORK,
    Members,
    State,
    fresh_stamp,
    pattern_of,
    scramble,
)


@kernel
def partition(state: State, group: Members, depth: int, guess: int, turns: int) -> tuple[int, int]:
    """Write the groups that a guess leaves to `groups[depth]` and `members[depth]`.

    `turns` are those left afterwards. Return the sum of the groups' bounds, and how many of them
    need a search: those of three or more, which come first, the heaviest first.
    """
    groups, members = state.groups[depth], state.members[depth]
    stamp, count = fresh_stamp(state, len(group)), 0
    for answer in group:
        pattern = pattern_of(state, answer, guess)
        if state.tally[pattern] <= stamp:
            state.tally[pattern] = stamp + 1 + count
            groups[count, PATTERN] = pattern
            groups[count, SIZE] = groups[count, WEIGHT] = groups[count, KEY] = 0
            groups[count, BOUND] = state.weights[answer]  # the heaviest, for now
            count += 1
        part = groups[state.tally[pattern] - stamp - 1]
        part[SIZE] += 1
        part[WEIGHT] += state.weights[answer]
        part[KEY] += scramble(np.int64(answer))  # type: ignore[arg-type]
    total = end = 0
    for part in groups[:count]:
        end += part[SIZE]
        part[START], part[SETTLED] = end, 0
        part[BOUND] = guess_bound(part[WEIGHT], part[BOUND], 0, turns)
        if part[PATTERN] != state.win:
            total += part[BOUND]
    for answer in group[::-1]:
        part = groups[state.tally[pattern_of(state, answer, guess)] - stamp - 1]
        part[START] -= 1
        members[part[START]] = answer
    state.meter[WORK] += 100 + 15 * len(group)

    large = 0
    for index in range(count):
        if groups[index, SIZE] > 2:
            spare = groups[len(groups) - 1]
            _copy(groups[index], spare)
            place = large
            while place and groups[place - 1, WEIGHT] < spare[WEIGHT]:
                _copy(groups[place - 1], groups[place])
                place -= 1
            _copy(spare, groups[place])
            large += 1
    return total, large


@inlined
def _copy(source: Members, target: Members) -> None:
    for field in range(SETTLED + 1):
        target[field] = source[field]


@inlined
def turns_that_matter(turns: int, size: int) -> int:
    """The turns left, or `UNLIMITED` from `size` up, as each guess rules out an answer."""
    return UNLIMITED if turns >= size or turns > UNLIMITED // 2 else turns


@kernel
def restrict(state: State, depth: int, guess: int, pattern: int) -> int:
    """Work out hard mode's legal guesses after a turn, and return a key for that set."""
    legal, letters = state.legal[depth], state.letters[guess]
    for index in range(len(legal)):
        legal[index] = state.legal[depth - 1, index]
    shown = 0  # a bit for each column so far that is not grey
    for column in range(len(letters)):
        colour, pattern = pattern % 3, pattern // 3
        if colour:
            copies = 0
            for earlier in range(column):
                copies += (shown >> earlier & 1) and letters[earlier] == letters[column]
            shown |= 1 << column
            counted = state.having[letters[column], len(letters) + copies]
            placed = state.having[letters[column], column] if colour == 2 else counted
            for index in range(len(legal)):
                legal[index] &= counted[index] & placed[index]
    key = 0
    for index in range(len(legal)):
        key += scramble(np.int64(legal[index]) ^ scramble(index))  # type: ignore[arg-type]
    state.meter[WORK] += len(legal)
    return key
