"""The days that a board is asked for, as people name them."""

import re
from datetime import date, timedelta

from bot.chat.reply import UserError
from bot.league.calendar import day_of
from bot.league.periods import ALL, DAY, MONDAY, MONTH, ROLLING, WEEK, YEAR, Period
from bot.parsing.dates import MONTHS, possible_days
from bot.parsing.files.cells import read_number

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
KINDS = {
    **dict.fromkeys(("", "today", "day", "daily"), DAY),
    **dict.fromkeys(("week", "weekly"), WEEK),
    **dict.fromkeys(("month", "monthly"), MONTH),
    **dict.fromkeys(("year", "yearly", "annual", "ytd"), YEAR),
    **dict.fromkeys(("all", "all time", "all-time", "alltime", "ever", "overall"), ALL),
}
UNKNOWN = (
    "I don't know that period. Use today, yesterday, week, month, 30d, year, all, "
    "a month such as 2026-03, a date such as 2026-03-10, or a puzzle's number."
)


def read_period(text: str, ago: int, today: date, first_puzzle: date, week: str = MONDAY) -> Period:
    """Return the period that is named, or the one `ago` before it."""
    text = " ".join(text.lower().strip("\"'“”").split()).removeprefix("this ")
    earlier = re.fullmatch(r"(?:last|previous) (day|week|month|year)", text)
    try:
        kind, day = _named(earlier[1] if earlier else text, today, first_puzzle)
        return Period.around(kind, day, ago + bool(earlier), week)
    except (OverflowError, ValueError):
        raise UserError("That period is not in my calendar.") from None


def _named(text: str, today: date, first_puzzle: date) -> tuple[str, date]:
    if text in KINDS:
        return KINDS[text], today
    if found := re.fullmatch(r"(?:(?:the )?(?:last|past) )?30[ -]?d(?:ays?)?(?: to (.+))?", text):
        return ROLLING, _date(found[1], today, first_puzzle) if found[1] else today
    if found := re.fullmatch(r"year (\d{4})|(\d{4}) year", text):
        return YEAR, date(int(found[1] or found[2]), 1, 1)
    if text == "yesterday":
        return DAY, today - timedelta(days=1)
    if weekday := _place_in(WEEKDAYS, text.removeprefix("last ")):
        return DAY, today - timedelta(days=(today.isoweekday() - weekday) % 7)
    if found := re.fullmatch(r"(\d{4})[-/](\d\d?)", text):
        return MONTH, date(int(found[1]), int(found[2]), 1)
    if found := re.fullmatch(r"(\d{4})-?w(\d\d?)", text):
        return WEEK, date.fromisocalendar(int(found[1]), int(found[2]), 1)
    name, _, year = text.partition(" ")
    if (month := _place_in(MONTHS, name)) and re.fullmatch(r"(\d{4})?", year):
        return MONTH, date(int(year or today.year - (month > today.month)), month, 1)
    if (puzzle := read_number(text)) is not None:
        return DAY, day_of(first_puzzle, puzzle)
    return DAY, _date(text, today, first_puzzle)


def _place_in(names: tuple[str, ...], text: str) -> int:
    """The place, from 1, of the name that starts with three or more typed letters, or 0."""
    places = (place for place, name in enumerate(names, 1) if name.startswith(text))
    return next(places, 0) if len(text) > 2 else 0


def _date(text: str, today: date, first_puzzle: date) -> date:
    days = possible_days({0: text}, {}, first_puzzle).get(0)
    if not days and re.search("[a-z]", text):  # "10 March" is the latest one
        years = {year: f"{text} {year}" for year in (today.year, today.year - 1)}
        days = [day for day, *_ in possible_days(years, {}).values() if day <= today][:1]
    if not days:
        raise UserError(UNKNOWN)
    if len(days) > 1:
        raise UserError(f"That date could be {' or '.join(map(str, days))}. Give one of those.")
    return days[0]
