"""The stretches of days that a board can cover. Weeks run from Monday to Sunday."""

from dataclasses import dataclass
from datetime import date, timedelta

from bot.league.calendar import puzzle_on

DAY, WEEK, MONTH, ALL = "day", "week", "month", "all"


@dataclass(frozen=True)
class Period:
    kind: str
    first: date = date.min
    last: date = date.max

    @classmethod
    def around(cls, kind: str, day: date, ago: int = 0) -> "Period":
        """Return the period that holds a day, or the one that many before it."""
        if kind == DAY:
            day -= timedelta(days=ago)
            return cls(kind, day, day)
        if kind == WEEK:
            monday = day - timedelta(days=day.weekday(), weeks=ago)
            return cls(kind, monday, monday + timedelta(days=6))
        if kind == MONTH:
            year, month = divmod(12 * day.year + day.month - 1 - ago, 12)
            following = date(year + month // 11, (month + 1) % 12 + 1, 1)
            return cls(kind, date(year, month + 1, 1), following - timedelta(days=1))
        return cls(ALL)

    def puzzles(self, first_puzzle: date) -> range:
        return range(puzzle_on(first_puzzle, self.first), puzzle_on(first_puzzle, self.last) + 1)

    @property
    def title(self) -> str:
        first, last = self.first, self.last
        if self.kind == DAY:
            return f"{first:%a} {first.day} {first:%b %Y}"
        if self.kind == WEEK:
            month = f" {first:%b}" if first.month != last.month else ""
            return f"{first.day}{month} to {last.day} {last:%b %Y}"
        return f"{first:%B %Y}" if self.kind == MONTH else "all time"
