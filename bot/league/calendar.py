"""Puzzle numbers and their dates. `first` is always the date of puzzle 0."""

from datetime import UTC, date, datetime, timedelta

EARLIEST_ZONE = timedelta(hours=14)
LATEST_ZONE = timedelta(hours=-12)


def puzzle_on(first: date, day: date) -> int:
    return (day - first).days


def day_of(first: date, puzzle: int) -> date:
    return first + timedelta(days=puzzle)


def live_puzzles(first: date, now: datetime) -> range:
    """The puzzles being played in some time zone.

    Those below `start` are over everywhere, and those from `stop` on have begun nowhere.
    """
    universal = now.astimezone(UTC)
    oldest = puzzle_on(first, (universal + LATEST_ZONE).date())
    newest = puzzle_on(first, (universal + EARLIEST_ZONE).date())
    return range(oldest, newest + 1)
