"""Scores, and the points that a group gives for them, as admins type them."""

import re

from bot.chat.reply import UserError
from bot.parsing.typed.clock import OFF, ON


def usual_points(turns: int) -> str:
    """Return the points that most groups use: none for X, and one more for each guess saved."""
    return ",".join(map(str, range(turns, -1, -1)))


def read_points(text: str, turns: int) -> str | None:
    """Read the points for each number of guesses and for X, as `Channel.points` holds them."""
    if text.lower() in OFF + ON:
        return usual_points(turns) if text.lower() in ON else None
    parts = re.findall(r"[^\s,;]+", text.replace("−", "-"))
    if len(parts) != turns + 1 or not all(re.fullmatch(r"-?\d{1,3}", part) for part in parts):
        raise UserError(
            f"points needs {turns + 1} whole numbers under 1,000: for 1 to {turns} guesses, and "
            f"then for X. Use points={usual_points(turns)} or points=off."
        )
    points = list(map(int, parts))
    if points[-1] > points[0]:
        raise UserError(
            "The most points win, so X cannot be worth more than one guess. "
            f"Give them best first, as in points={usual_points(turns)}."
        )
    return ",".join(map(str, points))


def read_score(text: str, turns: int) -> tuple[int | None, bool]:
    """Read `4`, `X` or `4/6*` as the guesses, with None for X, and whether it was hard mode."""
    found = re.fullmatch(rf"(?:x|(\d\d?))(?:/{turns})?(\*?)", text.lower())
    if not found or (found[1] and not 1 <= int(found[1]) <= turns):
        raise UserError(f"score must be from 1 to {turns}, or X. Add * for hard mode.")
    return int(found[1]) if found[1] else None, bool(found[2])
