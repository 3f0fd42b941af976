"""Reads past answers from a table. No message holds a word, since that could spoil a game."""

import re
from collections import defaultdict
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from datetime import date

from bot.league.calendar import day_of, puzzle_on
from bot.parsing.dates import AmbiguousDateError, read_dates, readings
from bot.parsing.files.tables import Row, TableError, heading
from bot.solver.pattern import is_letters, normalise

MAX_SAMPLE_ROWS = 200
WORD_NAMES = re.compile(r"(wordle |the )?(answer|solution|word)s?( of the day)?|wordle")
DATE_NAMES = re.compile(r"((puzzle|print|wordle|game) )?(date|day)")
NUMBER_NAMES = re.compile(
    r"((puzzle|wordle|game|day) )?(number|num|no|nr|#)|puzzle( id)?|wordle|game|day"
    r"|days since launch"
)
# The NYT's `id`, like a data frame's index, counts something other than puzzles.
OTHER_COUNTS = ("id", "index", "row")
ADD_HEADER = "Add a header row that names the columns: puzzle or date, and word."
_NUMBER = re.compile(
    r"(?:(?:wordle|puzzle|day|no\.?) ?)?[#'+]? ?(\d[,.'’\s]\d{3}|\d{1,6})(?:[.,]0+|[.:)])?",
    re.IGNORECASE,
)


@dataclass(frozen=True, order=True)
class Skipped:
    line: int
    reason: str


@dataclass(frozen=True)
class Reading:
    words: dict[int, str]  # by puzzle
    skipped: list[Skipped]


@dataclass(frozen=True)
class _Columns:
    word: int
    number: int | None
    day: int | None


class _RowError(Exception):
    """Why one row cannot be used."""


def read_number(text: str) -> int | None:
    """Return the puzzle number in `1234`, `#1,234`, `1.234` or `1234.0`."""
    found = _NUMBER.fullmatch(text)
    return int(re.sub(r"\D", "", found[1])) if found else None


def read_answers(
    rows: Sequence[Row], first: date, length: int, allowed: Container[str], newest: int
) -> Reading:
    """Read the answers of puzzles 0 to `newest`. Raises `TableError` rather than guess."""
    header, body = _split(rows, length)
    columns = _columns(header, body[:MAX_SAMPLE_ROWS], first, length)
    days = _days(body, columns, first)
    claims: dict[int, dict[int, str]] = defaultdict(dict)
    skipped = []
    for row in body:
        try:
            puzzle = _puzzle(row, columns, days.get(row.line), first)
            if not 0 <= puzzle <= newest:
                raise _RowError("that puzzle has not begun" if puzzle > 0 else "before puzzle 0")
            word = _word(row.cell(columns.word), length, allowed)
            claims[puzzle][row.line] = word
        except _RowError as error:
            skipped.append(Skipped(row.line, str(error)))
    words = {}
    for puzzle, by_line in claims.items():
        if len(set(by_line.values())) == 1:
            words[puzzle] = next(iter(by_line.values()))
        else:
            reason = f"another line has a different word for puzzle {puzzle}"
            skipped += [Skipped(line, reason) for line in by_line]
    return Reading(words, sorted(skipped))


def _is_word(text: str, length: int) -> bool:
    return len(normalise(text)) == length and is_letters(text)


def is_number(text: str) -> bool:
    return read_number(text) is not None and not readings(text)


def _has_key(row: Row) -> bool:
    return any(is_number(cell) or readings(cell) for cell in row.cells)


def _is_header(row: Row) -> bool:
    names = [heading(cell) for cell in row.cells if cell]
    known = [
        name
        for name in names
        if name in OTHER_COUNTS
        or any(pattern.fullmatch(name) for pattern in (WORD_NAMES, DATE_NAMES, NUMBER_NAMES))
    ]
    return len(names) > 1 and bool(known) and not _has_key(row)


def _split(rows: Sequence[Row], length: int) -> tuple[Row, Sequence[Row]]:
    """Return the header, which may be empty, and the rows below it and any titles."""
    if not rows:
        raise TableError("It is empty.")
    answers = (
        at
        for at, row in enumerate(rows[:MAX_SAMPLE_ROWS])
        if _has_key(row) and any(_is_word(cell, length) for cell in row.cells)
    )
    start = next(answers, None)
    if start is None:
        raise TableError(f"I found no row with a {length}-letter word and a puzzle number or date.")
    for at in reversed(range(start)):
        if _is_header(rows[at]):
            return rows[at], [row for row in rows[at + 1 :] if row.cells != rows[at].cells]
    # A first answer with a mistyped word must be reported, not taken for a title.
    while start and _has_key(rows[start - 1]) and len(rows[start - 1].cells) > 1:
        start -= 1
    return Row(0, ()), rows[start:]


def _columns(header: Row, rows: Sequence[Row], first: date, length: int) -> _Columns:
    words = _holding(rows, lambda cell: _is_word(cell, length))
    words = _named(header, words, WORD_NAMES) or _varied(rows, words)
    days = _holding(rows, lambda cell: bool(readings(cell)))
    days = _named(header, days, DATE_NAMES) or _varied(rows, days)
    word, day = _only(rows, words, "word"), _only(rows, days, "date")
    number = _number_column(header, rows, day, first)
    if word is None or (number is None and day is None):
        missing = "words" if word is None else "puzzle numbers or dates"
        raise TableError(f"I found no column of {missing}. {ADD_HEADER}")
    return _Columns(word, number, day)


def _number_column(header: Row, rows: Sequence[Row], day: int | None, first: date) -> int | None:
    numbers = _holding(rows, is_number)
    named = _named(header, numbers, NUMBER_NAMES)
    if day is None:
        unnamed = [at for at in numbers if heading(header.cell(at)) not in OTHER_COUNTS]
        return _only(rows, named or unnamed, "puzzle number")

    def agreements(column: int) -> int:
        return sum(
            puzzle_on(first, reading) == read_number(row.cell(column))
            for row in rows
            for reading in set(readings(row.cell(day)).values())
        )

    best = max(named or numbers, key=agreements, default=None)
    # Under a header, numbers of another name that match no date are something else.
    return best if best is None or named or not header.cells or agreements(best) else None


def _holding(rows: Sequence[Row], fits: Callable[[str], bool]) -> list[int]:
    """Return the columns in which at least half of the filled cells fit."""
    width = max(len(row.cells) for row in rows)
    columns = [[cell for row in rows if (cell := row.cell(at))] for at in range(width)]
    return [at for at, cells in enumerate(columns) if 2 * sum(map(fits, cells)) >= len(cells) > 0]


def _named(header: Row, columns: list[int], names: re.Pattern[str]) -> list[int]:
    return [at for at in columns if names.fullmatch(heading(header.cell(at)))]


def _varied(rows: Sequence[Row], columns: list[int]) -> list[int]:
    """Leave out a column that repeats itself, such as an editor's name or the day of export."""
    variety = {at: len({row.cell(at) for row in rows} - {""}) for at in columns}
    return [at for at in columns if 2 * variety[at] > max(variety.values())]


def _only(rows: Sequence[Row], columns: list[int], kind: str) -> int | None:
    if len({tuple(row.cell(at).lower() for row in rows) for at in columns}) > 1:
        which = " and ".join(str(at + 1) for at in columns[:2])
        raise TableError(f"Columns {which} could each be the {kind}. {ADD_HEADER}")
    return columns[0] if columns else None


def _days(rows: Sequence[Row], columns: _Columns, first: date) -> dict[int, date]:
    numbers = {row.line: read_number(row.cell(columns.number)) for row in rows}
    expected = {
        line: day_of(first, number) for line, number in numbers.items() if number is not None
    }
    try:
        return read_dates({row.line: row.cell(columns.day) for row in rows}, expected, first)
    except AmbiguousDateError as error:
        raise TableError(str(error)) from None


def _puzzle(row: Row, columns: _Columns, day: date | None, first: date) -> int:
    number = read_number(row.cell(columns.number))
    if day is not None:
        dated = puzzle_on(first, day)
        if number not in (None, dated):
            raise _RowError(f"the number is {number}, but {day} was puzzle {dated}")
        return dated
    if number is None or columns.number is None:
        raise _RowError("no puzzle number or date that I can read")
    if number < 10 and len(row.cells) == columns.number + 2 and _is_thousands(row.cells[-1]):
        raise _RowError("a comma seems to split the puzzle number; put it in quotes")
    return number


def _is_thousands(text: str) -> bool:
    return len(text) == 3 and text.isdecimal()


def _word(text: str, length: int, allowed: Container[str]) -> str:
    if not text:
        raise _RowError("no word")
    if not _is_word(text, length):
        raise _RowError(f"the word is not {length} letters")
    if normalise(text) not in allowed:
        raise _RowError("the word is not one that the game allows")
    return normalise(text)
