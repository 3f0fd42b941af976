"""Remembers what is known of each position. A new entry simply overwrites its slot."""

from bot.solver.kernels import inlined
from bot.solver.kernels.state import BEAM, CUTS, State

# An entry's value is a bound that a scan could raise, one that it could not, or the cost.
LOOSE, TIGHT, EXACT = range(3)
_KEY, _VALUE, _KIND, _BEAM = range(4)


@inlined
def recall(state: State, key: int) -> tuple[int, int]:
    """Return a position's cost or lower bound, and which of them it is."""
    entry = state.memo[key & (len(state.memo) - 1)]
    if entry[_KEY] != key or entry[_BEAM] not in (0, state.meter[BEAM]):
        return 0, LOOSE
    if entry[_BEAM]:
        state.meter[CUTS] += 1  # whatever rests on this entry is unproven too
    return entry[_VALUE], entry[_KIND]


@inlined
def remember(state: State, key: int, value: int, kind: int, proven: bool) -> None:
    """Store a position's cost or bound. An unproven one holds only for the present beam."""
    entry = state.memo[key & (len(state.memo) - 1)]
    entry[_KEY] = key
    entry[_VALUE] = value
    entry[_KIND] = kind
    entry[_BEAM] = 0 if proven else state.meter[BEAM]
