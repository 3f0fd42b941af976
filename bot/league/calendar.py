"""Puzzle numbers and their dates. `first` is always the date of puzzle 0."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta

EARLIEST_ZONE = timedelta(hours=14)
LATEST_ZONE = timedelta(hours=-12)


def puzzle_on(first: date, day: date) -> int:
    return (day - first).days


def day_of(first: date, puzzle: int) -> date:
    return first + timedelta(days=puzzle)


def start_of(first: date, puzzle: int) -> datetime:
    """Return when a puzzle begins in the earliest time zone."""
    return datetime.combine(day_of(first, puzzle), time(), UTC) - EARLIEST_ZONE


def likely_first(pastes: Iterable[tuple[int, date]], today: date) -> date:
    """Estimate the date of puzzle 0 from the days of pastes, for a game with no calendar."""
    firsts = [day.toordinal() - puzzle for puzzle, day in pastes if puzzle < day.toordinal()]
    return date.fromordinal(sorted(firsts)[(len(firsts) - 1) // 2]) if firsts else today


def live_puzzles(first: date, now: datetime) -> range:
    """Return the puzzles being played in some time zone.

    Those below `start` are over everywhere, and those from `stop` on have begun nowhere.
    """
    universal = now.astimezone(UTC)
    oldest = puzzle_on(first, (universal + LATEST_ZONE).date())
    newest = puzzle_on(first, (universal + EARLIEST_ZONE).date())
    return range(oldest, newest + 1)
