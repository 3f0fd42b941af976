"""Places from scores."""

from collections.abc import Mapping


def daily_places(scores: Mapping[str, int | None]) -> list[tuple[int, str]]:
    """Each player's place, best first. Equal scores share one, and X is last."""
    tries = {player: float("inf") if score is None else score for player, score in scores.items()}
    ordered = sorted(tries.values())
    return sorted((ordered.index(score) + 1, player) for player, score in tries.items())
