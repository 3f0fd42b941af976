"""Dates the messages of a chat whose days and months may come in any order."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time
from functools import lru_cache

from bot.parsing.dates import CERTAIN, DATE, readings
from bot.parsing.files.chats import Export, Posted

ORDERS = {"dmy": "day first", "mdy": "month first", "ymd": "year first", CERTAIN: ""}
FIRST_YEAR = 2009  # WhatsApp's. An earlier one, like one to come, is of another calendar
DAYS_TO_SHARE = range(-1, 4)  # after a puzzle's day, in any time zone
ENOUGH_PROOF = 20
NOON = time(12, tzinfo=UTC)  # the zone is unknown, so the hour would add nothing


@dataclass(frozen=True)
class Calendar:
    today: date
    puzzle_days: Callable[[str], Sequence[date]]  # of the shares in a text


def dated(
    read: Callable[[], Iterator[Posted]], export: Export, calendar: Calendar
) -> Iterator[Posted]:
    """Yield the messages with their times. Where a date is unreadable, its puzzle's stands in."""
    order = _order(read(), calendar)
    export.dates = ORDERS[order]
    for post in read():
        if post.time:
            yield post
            continue
        days = _readings(post.day, calendar.today.year)
        if not (day := days.get(order) or days.get(CERTAIN)):
            if not (puzzle_days := calendar.puzzle_days(post.text)):
                continue
            day, export.dates = max(puzzle_days), "taken from the puzzles"
        yield replace(post, time=datetime.combine(day, NOON))


def _order(messages: Iterator[Posted], calendar: Calendar) -> str:
    """Return the order under which most shares fit their puzzles, or else most dates exist."""
    fitting, possible, proofs = Counter[str](), Counter[str](), 0
    for post in messages:
        days = _readings(post.day, calendar.today.year)
        possible.update(days.keys())
        for puzzle_day in calendar.puzzle_days(post.text):
            fits = [order for order in days if (days[order] - puzzle_day).days in DAYS_TO_SHARE]
            fitting.update(fits)
            proofs += len(fits) == 1
        if proofs >= ENOUGH_PROOF:
            break
    return max(possible, key=lambda order: (fitting[order], possible[order]), default=CERTAIN)


@lru_cache(maxsize=16)
def _readings(written: str, this_year: int) -> dict[str, date]:
    numbers = [f"{int(digits):0{len(digits)}}" for digits in re.findall(r"\d{1,4}", written[:60])]
    found = DATE.search(written[:60])
    days = readings("/".join(numbers)) or readings(found[0] if found else "")
    return {order: day for order, day in days.items() if FIRST_YEAR <= day.year <= this_year + 1}
