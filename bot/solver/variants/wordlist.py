"""Reads a word list as people save one: a column, a table, a run of commas, or JSON."""

import json
import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

from bot.solver.pattern import is_letters, normalise
from bot.solver.rows import Row, read_rows

MAX_FILE_BYTES = 8 * 2**20
LENGTHS = range(4, 9)
WORD_HEADINGS = frozenset(
    ("word", "words", "answer", "answers", "guess", "guesses", "solution", "solutions", "wordlist")
)
WEIGHT_HEADINGS = frozenset(
    ("weight", "weights", "frequency", "freq", "count", "probability", "prob", "score")
)
_NUMBER = re.compile(r"[-+]?(\d[\d.,]*|[.,]\d+)(e[-+]?\d+)?|[-+]?(nan|inf)")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_COMMENT = re.compile(r"^[^\S\n]*#.*", re.MULTILINE)
_ASSIGNMENT = re.compile(r"\A(\s*)[\w .:]{1,80}= *(?=\[)|(?<=\]);\s*\Z")
# Russian or Greek in its own Windows code page reads as nothing but accented Latin letters.
_GARBLED = re.compile(r"[\xdf-\xff]{4,}")
_PADDING = " \t\"'“”‘’[]\u00a0\u200b\u200e\u200f\ufeff"


class ListError(ValueError):
    """A list cannot be read without guessing; the message says why."""


class Skipped(NamedTuple):
    line: int
    text: str
    reason: str


class _Entry(NamedTuple):
    line: int
    word: str
    weight: str = ""


@dataclass(frozen=True)
class WordList:
    length: int
    words: list[str]  # in the file's order, with any repeats
    weights: dict[str, float]  # of the words that have one
    skipped: list[Skipped]


def read_word_list(text: str, length: int | None = None) -> WordList:
    """Return the words of the given length, or else of the length that most of them have."""
    skipped: list[Skipped] = []
    text = _ASSIGNMENT.sub(r"\1", text)
    entries = _json_entries(text)
    if entries is None:
        entries = _table_entries(text, skipped)
    if 2 * sum(bool(_GARBLED.fullmatch(entry.word)) for entry in entries) > len(entries):
        raise ListError("its encoding is neither Unicode nor Windows-1252; save it as UTF-8")
    length = length or _usual_length([entry.word for entry in entries])
    kept = []
    for entry in entries:
        if not is_letters(entry.word):
            skipped.append(Skipped(entry.line, entry.word, "stray characters"))
        elif len(entry.word) != length:
            skipped.append(Skipped(entry.line, entry.word, f"not {length} letters"))
        else:
            kept.append(entry)
    if not kept:
        raise ListError(f"it holds no words of {length} letters")
    if kept[-1] is entries[-1] and _ends_in_a_total(entries):
        skipped.append(Skipped(kept[-1].line, kept.pop().word, "a total"))
    return WordList(length, [entry.word for entry in kept], _weights(kept), sorted(skipped))


def _ends_in_a_total(entries: Sequence[_Entry]) -> bool:
    """Whether the last row is a total. TOTAL is a word too, so its weight must be the sum."""
    if len(entries) < 3 or entries[-1].word not in ("total", "totals", "subtotal"):
        return False
    *parts, total = (_number(entry.weight or "0") for entry in entries)
    return total > 0 and math.isclose(sum(parts), total, rel_tol=1e-3)


def _usual_length(words: Sequence[str]) -> int:
    counts = Counter(len(word) for word in set(words) if is_letters(word)).most_common(2)
    if not counts:
        raise ListError("it holds no words")
    (length, count), (rival, rivals) = counts[0], (counts[1:] or [(0, 0)])[0]
    if 2 * rivals > count:
        raise ListError(
            f"its word length is ambiguous: {count:,} words have {length} letters "
            f"and {rivals:,} have {rival}; choose with --length"
        )
    if length not in LENGTHS:
        raise ListError(f"its words have {length} letters, and the limit is 4 to 8")
    return length


def _json_entries(text: str) -> list[_Entry] | None:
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
        entries.append(_Entry(line, _tidy(str(word)), "" if weight is None else str(weight)))
    return entries


def _json_item(item: Any) -> tuple[Any, Any]:
    if isinstance(item, dict):
        named = {key.lower(): value for key, value in item.items()}
        word = next((named[key] for key in named if key in WORD_HEADINGS), item)
        return word, next((named[key] for key in named if key in WEIGHT_HEADINGS), None)
    if isinstance(item, list | tuple) and len(item) == 2:
        return item[0], item[1]
    return item if isinstance(item, str) else repr([item]).join("<>"), None


def _tidy(cell: str) -> str:
    return normalise(cell.strip(_PADDING))


def _table_entries(text: str, skipped: list[Skipped]) -> list[_Entry]:
    rows = _rows(text)
    for index, ((_, cells), (_, below)) in enumerate(pairwise([*rows[:6], Row(0, ())])):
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
    rows = read_rows(_COMMENT.sub("", text))
    tidied = (Row(line, tuple(map(_tidy, cells))) for line, cells in rows)
    return [row for row in tidied if any(row.cells)]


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


def _by_heading(headings: Sequence[str], rows: list[Row]) -> list[_Entry]:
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
            entries.append(_Entry(row.line, word, row.cell(weights[0]) if weights else ""))
    return entries


def _by_content(rows: list[Row]) -> list[_Entry]:
    firsts = [cells[0].rstrip(".)") for _, cells in rows if cells[0].rstrip(".)").isdecimal()]
    counts = [[str(start + at) for at in range(len(firsts))] for start in (0, 1)]
    is_numbered = 2 * len(firsts) > len(rows) and firsts in counts
    entries = []
    for at, row in rows:
        cells = [cell for cell in row[is_numbered:] if cell]
        numbers = [cell for cell in cells if _NUMBER.fullmatch(cell)]
        words = [cell for cell in cells if not _NUMBER.fullmatch(cell)]
        if len(words) == 1 and len(numbers) > 1:
            raise ListError(f"line {at} has several numbers; head the weights' column “weight”")
        if len(words) == len(numbers) == 1:
            entries.append(_Entry(at, words[0], numbers[0]))
        else:
            entries += [_Entry(at, cell) for cell in cells]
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


def _number(text: str) -> float:
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return math.nan


def _doubtful_weight(entries: Sequence[_Entry]) -> _Entry | None:
    """Return an entry whose weight has a comma or point that may separate thousands."""
    commas, points = ([entry for entry in entries if mark in entry.weight] for mark in ",.")

    def grouped(marked: list[_Entry]) -> list[_Entry]:
        return [entry for entry in marked if _THOUSANDS.fullmatch(entry.weight)]

    if commas and grouped(commas) == commas:
        return commas[0]
    if commas and points:
        return (grouped(commas) or grouped(points) or commas)[0]
    # Whoever pads 1.2 to 1.200 also pads 40 to 40.000.
    if grouped(points) == points and any(entry.weight.isdecimal() for entry in entries):
        return next((entry for entry in points if entry.weight.endswith("0")), None)
    return None


def _weights(entries: Sequence[_Entry]) -> dict[str, float]:
    if doubtful := _doubtful_weight(entries):
        line, _, text = doubtful
        raise ListError(f"the weight {text} on line {line} is ambiguous; drop thousands separators")
    weights: dict[str, float] = {}
    for line, word, text in (entry for entry in entries if entry.weight):
        weight = _number(text)
        if not 0 <= weight < 1e100:
            raise ListError(f"the weight {text[:20]!r} on line {line} is not a number from 0 up")
        if weights.setdefault(word, weight) != weight:
            raise ListError(f"line {line} gives {word} a second, different weight")
    return weights
