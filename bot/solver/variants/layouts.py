"""Finds the words and weights in a list's text: a table, JSON or a Hunspell dictionary."""

import json
import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from bot.solver.pattern import is_letters
from bot.solver.rows import Row, read_rows

WORD_HEADINGS = frozenset(
    ("word", "words", "answer", "answers", "guess", "guesses", "solution", "solutions", "wordlist")
)
WEIGHT_HEADINGS = frozenset(
    ("weight", "weights", "frequency", "freq", "count", "probability", "prob", "score")
)
_NUMBER = re.compile(r"[-+]?(\d[\d.,]*|[.,]\d+)(e[-+]?\d+)?|[-+]?(nan|inf)", re.IGNORECASE)
_COMMENT = re.compile(r"^[^\S\n]*#.*", re.MULTILINE)
_ASSIGNMENT = re.compile(r"\A(\s*)[\w .:]{1,80}= *(?=\[)|(?<=\]);\s*\Z")
_OTHER_SEPARATOR = re.compile(r"[\t;|]|(?<!\d),|,(?!\d)|(?<=[^\W\d]) +(?=[\d.,]+$)")
_LONE_QUOTE = re.compile(r'^([^"\n]*)"(?=[^"\n]*$)', re.MULTILINE)
_COUNT = re.compile(r"^[^\w\n]*\d+[^\w\n]*(?:#.*)?$", re.MULTILINE)
# What follows a word in a Hunspell dictionary: flags, or a field such as po:noun.
_AFFIXED = re.compile(r"^[^\w\n]*[^\W\d]+(?:/[^\s/]|\W[a-z]{2}:\w)", re.MULTILINE | re.IGNORECASE)
_AFTER_STEM = re.compile(r"[/\t,;|]| (?:\w\w:|\d|#)")
_PADDING = " \t\"'“”‘’[]\u00a0\u200b\u200e\u200f\ufeff"


class ListError(ValueError):
    """A list cannot be read without guessing; the message says why."""


class Skipped(NamedTuple):
    line: int
    text: str
    reason: str


class Entry(NamedTuple):
    line: int
    word: str
    weight: str = ""


def entries_in(text: str, skipped: list[Skipped], is_dic: bool = False) -> list[Entry]:
    """Return whatever stands where a word should, and add the headings to `skipped`."""
    text = _ASSIGNMENT.sub(r"\1", text)
    if (entries := _json_entries(text)) is not None:
        return entries
    lines = [line for line in text.split("\n") if line.strip(_PADDING + ",;|")]
    count = _COUNT.search("\n".join(lines[:5]))
    affixed = len(_AFFIXED.findall(text))
    if (count and (is_dic or 5 * affixed > len(lines))) or 2 * affixed > len(lines):
        return _dictionary_entries(text, above_count=bool(count))
    return _table_entries(text, skipped)


def _dictionary_entries(text: str, above_count: bool) -> list[Entry]:
    """Return the stems below the count. A line that starts with a tab, / or # is a comment."""
    entries = []
    for number, line in enumerate(text.split("\n"), 1):
        if above_count:
            above_count = not _COUNT.match(line)
        elif (stem := _tidy(_AFTER_STEM.split(line, maxsplit=1)[0])) and stem[0] != "#":
            entries.append(Entry(number, stem))
    return entries


def _json_entries(text: str) -> list[Entry] | None:
    if text.lstrip()[:1] not in ("[", "{"):
        return None
    try:
        document = json.loads(text)
    except (ValueError, RecursionError):
        return None  # perhaps a list as a program's source has it, which reads as commas
    if isinstance(document, dict):
        lists = [value for value in document.values() if isinstance(value, list)]
        if len(lists) > 1:
            raise ListError("it holds several lists; save the one you want by itself")
        document = lists[0] if lists else list(document.items())
    entries, line, at = [], 1, 0
    for word, weight in map(_json_item, document):
        # Bounded, so that words spelt with escapes cannot make this quadratic.
        if (found := text.find(f'"{word}"', at, at + 500)) >= 0:
            line, at = line + text.count("\n", at, found), found + 1
        entries.append(Entry(line, _tidy(str(word)), "" if weight is None else str(weight)))
    return entries


def _json_item(item: Any) -> tuple[Any, Any]:
    if isinstance(item, dict):
        named = {key.lower(): value for key, value in item.items()}
        word = next((named[key] for key in named if key in WORD_HEADINGS), item)
        return word, next((named[key] for key in named if key in WEIGHT_HEADINGS), None)
    if isinstance(item, list | tuple) and len(item) == 2:
        return item[0], item[1]
    return item if isinstance(item, str) else f"<{item!r}>", None


def _tidy(cell: str) -> str:
    return unicodedata.normalize("NFC", cell.strip(_PADDING))


def _table_entries(text: str, skipped: list[Skipped]) -> list[Entry]:
    rows = _rows(text)
    top = [[cell.lower() for cell in row.cells] for row in rows[:6]]
    for index, (cells, below) in enumerate(pairwise([*top, []])):
        if index < 5 and (_is_header(cells, index, below) or _heads_numbers(cells, below)):
            reason = "a heading"
            if any(map(_NUMBER.fullmatch, below)) and not WEIGHT_HEADINGS.intersection(cells):
                reason += " with no “weight”, so the numbers are not used"
            skipped += [Skipped(at, " ".join(row).strip(), "a heading") for at, row in rows[:index]]
            skipped.append(Skipped(rows[index][0], " ".join(cells).strip(), reason))
            return _by_heading(cells, rows[index + 1 :])
        if any(map(_NUMBER.fullmatch, cells)) and any(map(is_letters, cells)):
            break
    return _by_content(rows)


def _rows(text: str) -> list[Row]:
    rows = []
    for line, cells in read_rows(_LONE_QUOTE.sub(r"\1", _COMMENT.sub("", text))):
        # A line that was added by hand may have another separator than the rest.
        parts = _OTHER_SEPARATOR.split(cells[0]) if len(cells) == 1 else cells
        rows.append(Row(line, tuple(map(_tidy, parts))))
    return [row for row in rows if any(row.cells)]


def _is_header(cells: Sequence[str], index: int, below: Sequence[str]) -> bool:
    """Whether a row is a header. WORDS is a word too, so below the first row it must stand out."""
    names = [cell for cell in cells if cell]
    if not WORD_HEADINGS.intersection(names):
        return False
    if len(names) == 1:
        return bool(below) and (index == 0 or len(names[0]) != len(max(below, key=len)))
    is_all_words = len(set(map(len, names + [cell for cell in below if cell]))) == 1
    return not is_all_words and len(names) <= 12 and not any(map(_NUMBER.fullmatch, names))


def _heads_numbers(cells: Sequence[str], below: Sequence[str]) -> bool:
    """Whether a row has names above a word and its numbers, as a header in any language does."""
    if len(cells) != len(below) or not all(cell[:1].isalpha() for cell in cells):
        return False
    numbers = sum(bool(_NUMBER.fullmatch(cell)) for cell in below)
    if len(cells) == 1:
        return bool(numbers) and cells[0] in WEIGHT_HEADINGS
    return numbers == len(cells) - 1 and any(map(is_letters, below))


def _by_heading(headings: Sequence[str], rows: list[Row]) -> list[Entry]:
    columns = [at for at, name in enumerate(headings) if name in WORD_HEADINGS]
    columns = columns or [at for at, cell in enumerate(rows[0].cells) if is_letters(cell)]
    weights = [at for at, name in enumerate(headings) if name in WEIGHT_HEADINGS]
    if sum(map(bool, headings)) == 1:
        return _by_content(rows)
    if len(columns) > 1 or len(weights) > 1:
        raise ListError("it has more than one column of words or of weights; keep one of each")
    entries = []
    for row in rows:
        if any(row.cells[len(headings) :]):
            raise ListError(f"line {row.line} has more columns than the header")
        if word := row.cell(columns[0]):
            entries.append(Entry(row.line, word, row.cell(weights[0]) if weights else ""))
    return entries


def _by_content(rows: list[Row]) -> list[Entry]:
    firsts = [cells[0].rstrip(".)") for _, cells in rows if cells[0].rstrip(".)").isdecimal()]
    counts = [[str(start + at) for at in range(len(firsts))] for start in (0, 1)]
    is_numbered = 2 * len(firsts) > len(rows) and firsts in counts
    entries = []
    for at, row in rows:
        cells = [cell for cell in (row[1:] if is_numbered else row) if cell]
        numbers = [cell for cell in cells if _NUMBER.fullmatch(cell)]
        words = [cell for cell in cells if not _NUMBER.fullmatch(cell)]
        if len(words) == 1 and len(numbers) > 1:
            raise ListError(f"line {at} has several numbers; head the weights' column “weight”")
        if len(words) == len(numbers) == 1:
            entries.append(Entry(at, words[0], numbers[0]))
        else:
            entries += [Entry(at, cell) for cell in cells]
    if _only_rise([entry.weight for entry in entries]):
        raise ListError(
            "its numbers only rise, so they may be ranks; "
            "add a header that names their column “weight” or “rank”"
        )
    return entries


def _only_rise(numbers: Sequence[str]) -> bool:
    if len(numbers) < 4 or not all(text.isdecimal() and len(text) < 10 for text in numbers):
        return False
    return all(earlier < later for earlier, later in pairwise(map(int, numbers)))
