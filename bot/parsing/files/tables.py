"""Reads an uploaded table of scores or answers, within limits."""

import re
from collections.abc import Iterator

from bot.parsing.dates import DATE
from bot.solver.decoding import decode
from bot.solver.rows import QUOTATION, Row, TableError, read_rows

__all__ = ["MAX_BYTES", "Row", "TableError", "heading", "read_table", "rows_of", "table_text"]

MAX_BYTES = 5 * 2**20
MAX_COLUMNS = 200

# A quotation, a date, or a number such as 1,234 that stands by itself.
_PHRASE = rf"(?i:{QUOTATION}|{DATE.pattern}|(?<![^\s#])\d{{1,3}},\d{{3}}(?!\S))"
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060"))


def read_table(content: bytes) -> list[Row]:
    """Return a file's rows. Raises `TableError` if it is too large, or is not text."""
    return list(rows_of(table_text(content)))


def table_text(content: bytes) -> str:
    if len(content) > MAX_BYTES:
        raise TableError(f"It is larger than {MAX_BYTES // 2**20} MB, the most that I read.")
    try:
        return decode(content).translate(_INVISIBLE)
    except ValueError as error:
        raise TableError(str(error)) from None


def rows_of(text: str) -> Iterator[Row]:
    for row in read_rows(text, _PHRASE):
        if len(row.cells) > MAX_COLUMNS:
            raise TableError(f"Line {row.line} has more than {MAX_COLUMNS} columns.")
        yield row


def heading(cell: str) -> str:
    """Return a column's name, spelt for comparison: `Puzzle_No.` is `puzzle no`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell)
    return " ".join(re.findall(r"[^\W_]+|#", spaced.lower()))
