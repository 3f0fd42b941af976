"""Reads past answers from a table. No message holds a word, since that could spoil a game."""

import json
import re
from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from bot.league.calendar import day_of, puzzle_on
from bot.parsing.dates import AmbiguousDateError, read_dates
from bot.parsing.files.cells import is_key, names_role, read_number
from bot.parsing.files.columns import LETTERS, Columns, preferring, read_choices
from bot.parsing.files.tables import (
    MAX_COLUMNS,
    Block,
    Row,
    Table,
    TableError,
    blocks_of,
    rows_of,
    tables_in,
)
from bot.solver.pattern import is_letters, normalise

FIRST_ANSWER = "cigar"
MAX_DAYS_AHEAD = 100  # the publisher chooses a few weeks ahead


@dataclass(frozen=True, order=True)
class Skipped:
    line: int
    reason: str


@dataclass(frozen=True)
class Reading:
    words: dict[int, str]  # by puzzle
    skipped: list[Skipped]
    doubts: list[str]  # signs that the whole table is wrong


class _RowError(Exception):
    """Why one row cannot be used."""


def read_answers(
    content: bytes,
    first: date,
    length: int,
    allowed: Container[str],
    newest: int,
    columns: str = "",
) -> Reading:
    """Read the answers of puzzles 0 to `newest`. Raises `TableError` rather than guess."""
    choices = read_choices(columns, ("word", "puzzle", "date"))
    claims: dict[int, list[tuple[int, str]]] = defaultdict(list)
    skipped, ahead = [], []
    for row, day in _dated_rows(
        tables_in(content, choices.get("sheet", "")), choices, first, length
    ):
        try:
            puzzle = _puzzle(row, day, first)
            if puzzle > newest + MAX_DAYS_AHEAD and _is_word(row.cells[0], length):
                ahead.append(puzzle)
            if not 0 <= puzzle <= newest:
                raise _RowError("that puzzle has not begun" if puzzle > 0 else "before puzzle 0")
            word = _word(row.cells[0], length, allowed)
            claims[puzzle].append((row.line, word))
        except _RowError as error:
            skipped.append(Skipped(row.line, str(error)))
    words = {}
    for puzzle, claimed in claims.items():
        if len({word for _, word in claimed}) == 1:
            words[puzzle] = claimed[0][1]
        else:
            reason = f"another line has a different word for puzzle {puzzle}"
            skipped += [Skipped(line, reason) for line, _ in claimed]
    doubts = []
    if words.get(1) == FIRST_ANSWER:
        doubts.append("It counts from 1: its puzzle 1 is the game's first, which was puzzle 0.")
    if len(ahead) > 1:  # one is a slip of the finger
        doubts.append(
            f"It runs into the future, to {day_of(first, max(ahead)).year}, as copies of the "
            "game's old built-in order do. The game has left that order."
        )
    return Reading(words, sorted(skipped), doubts)


def _dated_rows(
    tables: Sequence[Table], choices: Mapping[str, str], first: date, length: int
) -> list[tuple[Row, date | None]]:
    """Return the rows of every block of answers, cut down to a word and a number, with days."""

    def is_data(row: Row) -> bool:
        filled = set(row.cells)
        return any(map(is_key, filled)) and any(_is_word(cell, length) for cell in filled)

    dated, faults = [], []
    for table in tables:
        rows = _json_rows(table.text) or list(rows_of(table))
        by_line = {row.line: row for row in rows}
        try:
            for block in blocks_of(iter(rows), is_data):
                body = [by_line[line] for line in block.lines if line in by_line]
                dated += _block_rows(block, body, choices, first, length)
        except TableError as error:
            faults.append(error)
    if dated and not (faults and len(tables) == 1):
        return dated
    raise (
        faults[0]
        if faults
        else TableError(f"I found no row with a {length}-letter word and a puzzle number or date.")
    )


def _block_rows(
    block: Block, body: Sequence[Row], choices: Mapping[str, str], first: date, length: int
) -> list[tuple[Row, date | None]]:
    columns = Columns.of(block, choices, LETTERS)
    free = [each for each in columns.free() if not each.says("opener", "player", "guesses")]
    words = [each for each in free if each.holds(lambda cell: _is_word(cell, length))]
    most = max((len(set(column.filled)) for column in words), default=0)
    words = preferring(
        words,
        lambda column: names_role(column.heading, "word"),
        lambda column: 2 * len(set(column.filled)) > most,  # an editor's name repeats
    )
    word = columns.only("word", words)
    # The NYT's `id`, like a data frame's index, counts something other than puzzles.
    keys = [each for each in free if each.says("puzzle") or not each.says("id", "score")]
    day, number = columns.keys(keys, first)
    if not word or not (day or number):
        raise TableError(
            f"I found no column of {'puzzle numbers or dates' if word else 'words'}. "
            "Say which is which, as in columns=puzzle:A,word:B."
        )
    body = [
        row
        for row in body
        if row.cells != block.header.cells
        and row.cells[1:]
        and (row.line >= block.sample[0].line or any(map(is_key, row.cells)))
    ]
    # What follows the number is kept, as it shows whether a comma has split it.
    cut = [
        Row(row.line, (row.cell(word.at), *(row.cells[number.at :] if number else ())))
        for row in body
    ]
    numbers = {row.line: read_number(row.cell(1)) for row in cut}
    expected = {line: day_of(first, each) for line, each in numbers.items() if each is not None}
    try:
        days = read_dates({row.line: row.cell(day.at) for row in body if day}, expected, first)
    except AmbiguousDateError as error:
        raise TableError(str(error)) from None
    return [(row, days.get(row.line)) for row in cut]


def _json_rows(text: str) -> list[Row]:
    """Return a header and a row for each item, of JSON or JSON Lines; none of anything else."""
    if not re.match(r'\s*(\{|\[\s*[\[{"\]])', text):
        return []
    try:
        items: Any = json.loads("[" + re.sub(r"\}\s*\n(?=\{)", "},", text) + "]")
    except (ValueError, RecursionError):
        raise TableError("It is JSON that is damaged or breaks off.") from None
    while isinstance(items, list) and len(items) == 1 and (inner := _contents(items[0])):
        items = inner
    records = [_fields(item) for item in items]
    names = list(dict.fromkeys(name for record in records for name in record))
    if len(names) * len(records) > 100 * len(text) or len(names) > MAX_COLUMNS:
        raise TableError("Its JSON is no list of answers.")
    rows = [names, *([record.get(name, "") for name in names] for record in records)]
    return [Row(line, tuple(cells) or ("",)) for line, cells in enumerate(rows)]


def _contents(item: Any) -> list[Any]:
    """Return the items that a JSON value wraps, or none if it is a single answer."""
    if isinstance(item, dict) and item and all(map(is_key, item)):
        return [[key, value] for key, value in item.items()]
    values = item.values() if isinstance(item, dict) else item if isinstance(item, list) else []
    nested = [value for value in values if isinstance(value, list | dict)]
    return nested if isinstance(item, list) else sorted(nested, key=len)[-1:]


def _fields(item: Any) -> dict[str, str]:
    fields: dict[str, Any] = {}
    for at, part in enumerate(item if isinstance(item, list) else [item]):
        fields |= part if isinstance(part, dict) else {"_" * (at % 9 + 1): part}
    return {
        name: str(value).strip() for name, value in fields.items() if isinstance(value, str | int)
    }


def _is_word(text: str, length: int) -> bool:
    return len(normalise(text)) == length and is_letters(text)


def _puzzle(row: Row, day: date | None, first: date) -> int:
    number = read_number(row.cell(1))
    if day is not None:
        dated = puzzle_on(first, day)
        if number not in (None, dated):
            raise _RowError(f"the number is {number}, but {day} was puzzle {dated}")
        return dated
    if number is None:
        raise _RowError("no puzzle number or date that I can read")
    if number < 10 and len(row.cells) == 3 and re.fullmatch(r"\d{3}", row.cells[2]):
        raise _RowError("a comma seems to split the puzzle number; put it in quotes")
    return number


def _word(text: str, length: int, allowed: Container[str]) -> str:
    if not text:
        raise _RowError("no word")
    if not _is_word(text, length):
        raise _RowError(f"the word is not {length} letters")
    if normalise(text) not in allowed:
        raise _RowError("the word is not one that the game allows")
    return normalise(text)
