"""Whether a result is the game in which the bot gave its player hints."""

from collections.abc import Sequence
from datetime import timedelta

# One row could match another day's game by chance, so it must be more recent.
ONE_ROW_WITHIN = timedelta(hours=18)
MORE_ROWS_WITHIN = timedelta(days=4)


def is_same_game(hinted: Sequence[str], pasted: Sequence[str], age: timedelta) -> bool:
    """Return whether the pasted rows start with the hinted ones, last played `age` before."""
    within = ONE_ROW_WITHIN if len(hinted) == 1 else MORE_ROWS_WITHIN
    # Only the start is compared, since people seldom tell the bot their last turns.
    is_start = bool(hinted) and tuple(pasted[: len(hinted)]) == tuple(hinted)
    return is_start and len(pasted) > 1 and timedelta(0) <= age <= within
