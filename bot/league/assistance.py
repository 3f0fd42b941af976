"""Whether a result is the game in which the bot gave its player hints."""

from collections.abc import Sequence
from datetime import timedelta

# One row could match another day's game by chance, so it must be more recent.
ONE_ROW_WITHIN = timedelta(hours=18)
MORE_ROWS_WITHIN = timedelta(days=4)


def is_same_game(hinted: Sequence[str], pasted: Sequence[str], age: timedelta) -> bool:
    """`age` runs from the last turn to the paste. People seldom tell the bot their last turns."""
    within = ONE_ROW_WITHIN if len(hinted) == 1 else MORE_ROWS_WITHIN
    is_start = bool(hinted) and tuple(pasted[: len(hinted)]) == tuple(hinted)
    return is_start and len(pasted) > 1 and timedelta(0) <= age <= within
