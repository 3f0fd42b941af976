"""Tables as people really save them: a file's bytes to rows that know their line."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass

from bot.parsing.dates import DATE
from bot.solver.decoding import decode

MAX_MEGABYTES = 5
MAX_BYTES = MAX_MEGABYTES * 2**20
MAX_COLUMNS = 200
SAMPLE_LINES = 200
# In order of preference: commas also turn up inside the cells of the others.
SEPARATORS = "\t;|,"

_DECLARATION = re.compile(r'\A"?sep=(.)"?[,;\t ]*$', re.IGNORECASE | re.MULTILINE)
_SPACED_CELL = re.compile(rf'"[^"]*"|(?:{DATE.pattern})(?!\S)|(?:# )?\S+', re.IGNORECASE)
_THOUSANDS = re.compile(r"(?<!\d)\d{1,3},\d{3}(?!\S)")
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060"))


class TableError(ValueError):
    """A file cannot be read as the table that is wanted; the message says why."""


@dataclass(frozen=True)
class Row:
    line: int  # where it starts in the file, from 1
    cells: tuple[str, ...]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def read_table(content: bytes) -> list[Row]:
    """Return the rows that hold anything, trimmed. Titles and a header are rows like any other."""
    if len(content) > MAX_BYTES:
        raise TableError(f"It is larger than {MAX_MEGABYTES} MB, the most that I read.")
    try:
        text = decode(content).translate(_INVISIBLE)
    except ValueError as error:
        raise TableError(str(error)) from None
    declared = _DECLARATION.match(text)
    text = text[declared.end() :] if declared else text
    separator = declared[1] if declared and declared[1] != '"' else _separator(text)
    split = _spaced(text) if separator == " " else _separated(text, separator)
    return [row for line, cells in split if (row := _row(line, cells)).cells]


def heading(cell: str) -> str:
    """A column's name, spelt for comparison: `Puzzle_No.` is `puzzle no`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell)
    return " ".join(re.findall(r"[^\W_]+|#", spaced.lower()))


def _separator(text: str) -> str:
    """The separator that most lines hold; a space if none is common."""
    lines = [line for line in text.split("\n") if line.strip()][:SAMPLE_LINES]
    outlines = [_outline(line[:2000]) for line in lines]
    counts = {mark: sum(mark in outline for outline in outlines) for mark in SEPARATORS}
    best = max(counts, key=counts.__getitem__)
    spaced = sum(" " in outline and best not in outline for outline in outlines)
    if not counts[best] or spaced > 3 * counts[best]:
        return " "
    return next(mark for mark in SEPARATORS if counts[mark] >= 0.8 * counts[best])


def _outline(line: str) -> str:
    """The line without the marks that quotes, dates and numbers hold."""
    line = DATE.sub(lambda day: "0" if " " in day[0] else day[0], re.sub(r'"[^"]*"', "0", line))
    return (_THOUSANDS.sub("0", line) if " " in line else line).strip(" ")


def _separated(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    # The extra line is swallowed only by a quote that is still open at the end.
    reader = csv.reader(io.StringIO(text + "\n\n"), delimiter=separator, skipinitialspace=True)
    last_line = text.count("\n") + 2
    line = 1
    try:
        for cells in reader:
            if cells and reader.line_num == last_line:
                raise TableError(f"Line {line} opens a quote that is never closed.")
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise TableError(f"Line {line} has a huge cell, or a quote that is never closed.") from None


def _spaced(text: str) -> Iterator[tuple[int, list[str]]]:
    for line, content in enumerate(text.split("\n"), start=1):
        yield line, [found[0] for found in _SPACED_CELL.finditer(content)]


def _row(line: int, cells: list[str]) -> Row:
    while cells and not _cleaned(cells[-1]):
        cells.pop()
    if len(cells) > MAX_COLUMNS:
        raise TableError(f"Line {line} has more than {MAX_COLUMNS} columns.")
    return Row(line, tuple(map(_cleaned, cells)))


def _cleaned(cell: str) -> str:
    """Drop padding, and the quotes that are left by a word processor or by Excel's `="007"`."""
    cell = cell.strip()
    quoted = re.fullmatch(r"""=?"([^"]*)"|'([^']*)'|“([^”]*)”|‘([^’]*)’""", cell)
    return quoted[quoted.lastindex or 0].strip() if quoted else cell
