"""How a channel turns a player's days into one value."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class HouseRules:
    lost: int  # the score that stands for a loss
    counts_missed: bool = True
    points: Mapping[int, int] | None = None  # by score; None ranks by the mean
    drop: int = 0  # how many of a player's worst days are left out

    @property
    def missed_points(self) -> int:
        """A missed day earns nothing, and never more than a loss."""
        return min(0, self.points[self.lost]) if self.points and self.counts_missed else 0

    def value(self, scores: Iterable[int], missed: int, excused: int) -> float:
        """Return a player's points or mean. `excused` days were neither played nor missed."""
        if self.points is None:
            kept = self._kept(sorted([*scores, *[self.lost] * missed]))
            return sum(kept) / len(kept)
        # An excused day is one that can be dropped, or it would cost more than a missed one.
        unplayed = [self.missed_points] * missed + [0] * excused
        earned = [*map(self.points.__getitem__, scores), *unplayed]
        return sum(self._kept(sorted(earned, reverse=True)))

    def _kept(self, best_first: Sequence[int]) -> Sequence[int]:
        return best_first[: max(1, len(best_first) - self.drop)]


def points_by_score(listed: Sequence[int], lost: int) -> dict[int, int]:
    """Fit a list of points, with a loss's last, to a game. Longer wins earn as its last win."""
    *wins, loss = listed
    return {score: wins[min(score, len(wins)) - 1] for score in range(1, lost)} | {lost: loss}
