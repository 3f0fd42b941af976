"""Reads a league's old spreadsheet: a row for each result, or a column for each player."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import islice

from bot.league.calendar import puzzle_on
from bot.parsing.dates import DATE, MONTHS, ambiguity, possible_days, readings
from bot.parsing.files.answers import MAX_SAMPLE_ROWS, is_number, read_number
from bot.parsing.files.tables import Row, TableError, heading, rows_of, table_text
from bot.solver.variants.variant import Rules

MAX_HEADER_ROW = 30
MAX_NAME_LENGTH = 100
LOSSES = ("x", "fail", "failed", "lost", "loss", "dnf")
ABSENCES = ("", "-", "–", "—", "n/a", "na", "null", "none", "nan")
SUMMARIES = re.compile(r"(grand |sub ?)?totals?|sum|average|avg|mean|median|count|winner|notes?")
HEADINGS = {
    "player": r"(player|user|member|display|nick)? ?name|players?|user|member|person|who|author",
    "puzzle": r"(wordle|puzzle|game|day) ?(#|no|nr|num|number|id)|wordle|puzzle|game|#|no|number",
    "date": r"(puzzle |wordle |game )?(date|day)( played)?|played( on)?|when|timestamp",
    "score": r"(wordle )?scores?|(number of )?(guesses|tries|attempts)|result|turns",
    "hard": r"hard( mode)?",
    "variant": r"variant",
}
ADD_HEADER = "Add a header row that names the columns: player, puzzle or date, and score."


@dataclass(frozen=True, slots=True)
class Score:
    line: int
    name: str
    variant: str
    puzzle: int
    score: int | None  # None is X
    hard: bool


@dataclass(frozen=True, slots=True)
class Refused:
    line: int
    reason: str


@dataclass(frozen=True)
class Sheet:
    scores: Iterator[Score | Refused]  # read as they are asked for, and may raise `TableError`
    columns: dict[str, str]  # where each thing was found, for the report


class _CellError(Exception):
    """Why one result cannot be used."""


def read_sheet(content: bytes, usual: Rules, variants: Mapping[str, Rules]) -> Sheet:
    """Return a sheet's scores, or raise `TableError`. A row that names no variant is in `usual`."""
    text = table_text(content)
    sample = list(islice(rows_of(text), MAX_HEADER_ROW + MAX_SAMPLE_ROWS))
    header, columns, start = _layout(sample, usual)

    def body() -> Iterator[Row]:
        return (row for row in rows_of(text) if row.line >= start and row.cells != header.cells)

    def day_in(row: Row) -> str:
        written = row.cell(columns.get("date"))
        return found["day"] if (found := DATE.fullmatch(written)) else written

    def scores() -> Iterator[Score | Refused]:
        places = {day_in(row): row.line for row in body()} if "date" in columns else {}
        dates = {line: written for written, line in places.items()}
        possible = possible_days(dates, {}, usual.first_puzzle or date.min)
        for row in body():
            days = possible.get(places.get(day_in(row), 0), [])
            for name, cell in _named_cells(header, columns, row):
                try:
                    rules = variants.get(row.cell(columns.get("variant")).lower() or usual.name)
                    if rules is None:
                        raise _CellError("I don't know its variant.")
                    puzzle = _puzzle(row, columns, days, rules)
                    score, starred = _score(cell, rules.turns)
                    hard = starred or _is_yes(row.cell(columns.get("hard")))
                    yield Score(row.line, _name(name), rules.name, puzzle, score, hard)
                except _CellError as error:
                    yield Refused(row.line, str(error))

    return Sheet(scores(), {kind: f"column {at + 1}" for kind, at in columns.items()})


def _layout(rows: Sequence[Row], rules: Rules) -> tuple[Row, dict[str, int], int]:
    """Return the header, what each column holds, and the line where the scores start."""
    if not rows:
        raise TableError("It is empty.")
    for at, row in enumerate(rows[:MAX_HEADER_ROW]):
        columns = _headed(row)
        below = [later for later in rows[at + 1 :] if later.cells != row.cells]
        if "date" in columns and "puzzle" not in columns:  # "Day" often counts puzzles
            cells = [later.cell(columns["date"]) for later in below[:MAX_SAMPLE_ROWS]]
            if _mostly(cells, is_number):
                columns["puzzle"] = columns.pop("date")
        if not columns.keys() & {"puzzle", "date"} or len(row.cells) < 2:
            continue
        is_long = columns.keys() >= {"player", "score"}
        if is_long or (not columns.keys() & {"player", "score"} and _has_scores(below, rules)):
            return row, columns, row.line + 1
    return Row(0, ()), *_unheaded(rows, rules)


def _headed(row: Row) -> dict[str, int]:
    columns: dict[str, int] = {}
    for at, cell in enumerate(row.cells):
        name = heading(re.sub(r"\(.*\)", "", cell[:100]))
        for kind, pattern in HEADINGS.items():
            if re.fullmatch(pattern, name):
                columns.setdefault(kind, at)
    return columns


def _has_scores(rows: Sequence[Row], rules: Rules) -> bool:
    """Whether there are columns of scores, and no column of names to go with just one."""
    kinds = _kinds(rows, rules)
    return bool(kinds["score"]) and (len(kinds["score"]) > 1 or not kinds["player"])


def _unheaded(rows: Sequence[Row], rules: Rules) -> tuple[dict[str, int], int]:
    kinds = _kinds(rows, rules)
    columns = {kind: found[0] for kind, found in kinds.items() if len(found) == 1}
    if not (columns.keys() >= {"player", "score"} and columns.keys() & {"puzzle", "date"}):
        raise TableError(f"I can't tell which column is which. {ADD_HEADER}")
    return columns, next(row.line for row in rows if _is_score(row.cell(columns["score"]), rules))


def _kinds(rows: Sequence[Row], rules: Rules) -> dict[str, list[int]]:
    """Return the columns that could be each thing, by what they hold."""
    tests: dict[str, Callable[[str], object]] = {
        "score": lambda cell: _is_score(cell, rules),
        "date": readings,
        "puzzle": is_number,
        "player": bool,
    }
    sample = [row for row in rows[:MAX_SAMPLE_ROWS] if len(row.cells) > 1]
    kinds: dict[str, list[int]] = {kind: [] for kind in tests}
    for column in range(max((len(row.cells) for row in sample), default=0)):
        cells = [row.cell(column) for row in sample]
        if kind := next((kind for kind, test in tests.items() if _mostly(cells, test)), None):
            kinds[kind].append(column)
    return kinds


def _mostly(cells: Sequence[str], fits: Callable[[str], object]) -> bool:
    filled = [cell for cell in cells if cell.lower() not in ABSENCES]
    return bool(filled) and 2 * sum(bool(fits(cell)) for cell in filled) >= len(filled)


def _named_cells(header: Row, columns: Mapping[str, int], row: Row) -> Iterator[tuple[str, str]]:
    """Yield each player's name and score in a row. Absences and totals are no results."""
    keys = [row.cell(columns.get(kind)) for kind in ("puzzle", "date")]
    has_day = any(character.isdigit() for key in keys for character in key)
    if not has_day and SUMMARIES.fullmatch(heading(next(filter(None, row.cells))[:100])):
        return
    if "player" in columns:
        pairs = [(row.cell(columns["player"]), row.cell(columns["score"]))]
    else:
        pairs = [
            (name, row.cell(at))
            for at, name in enumerate(header.cells)
            if name and at not in columns.values() and not _is_no_player(name)
        ]
    yield from (pair for pair in pairs if pair[1].lower() not in ABSENCES)


def _is_no_player(name: str) -> bool:
    first_word = re.match(rf"({SUMMARIES.pattern})\b", heading(name))
    return heading(name) in ("word", "answer", "solution") or bool(first_word)


def _name(text: str) -> str:
    if not text.strip("@ ") or len(text) > MAX_NAME_LENGTH:
        raise _CellError(f"It needs a player's name, of up to {MAX_NAME_LENGTH} characters.")
    return text


def _puzzle(row: Row, columns: Mapping[str, int], days: Sequence[date], rules: Rules) -> int:
    number, written = row.cell(columns.get("puzzle")), row.cell(columns.get("date"))
    if number.lower() not in ABSENCES:
        if (puzzle := read_number(number)) is None:
            raise _CellError(f"“{number[:30]}” is not a puzzle's number.")
        return puzzle
    if not days:
        raise _CellError(f"“{written[:30]}” is not a date." if written else "It has no puzzle.")
    if len(days) > 1:
        raise _CellError(ambiguity(written, days))
    if rules.first_puzzle is None:
        raise _CellError(f"{rules.name} has no calendar, so I need the puzzle's number.")
    if days[0] < rules.first_puzzle:
        raise _CellError(f"{days[0]} is before the first puzzle.")
    return puzzle_on(rules.first_puzzle, days[0])


def _is_yes(text: str) -> bool:
    return text.lower() in ("yes", "y", "true", "1", "*", "x", "hard")


def _is_score(text: str, rules: Rules) -> bool:
    try:
        _score(text, rules.turns)
    except _CellError:
        return False
    return True


def _score(text: str, turns: int) -> tuple[int | None, bool]:
    """Return the score and whether it has hard mode's star. One more than the turns is a loss."""
    found = re.fullmatch(rf"'?(\w+)(?:[.,]0+)?(?: ?/ ?{turns})? ?(\*)?", _undated(text, turns))
    tries = found[1].lower().lstrip("0") if found else ""
    if found and tries in (*LOSSES, str(turns + 1)):
        return None, bool(found[2])
    if found and tries in map(str, range(1, turns + 1)):
        return int(tries), bool(found[2])
    raise _CellError(f"“{text[:30]}” is not a score from 1 to {turns}, or X.")


def _undated(text: str, turns: int) -> str:
    """Return the score that a spreadsheet made a date of: 4/6 becomes 04-Jun or 6-Apr."""
    found = re.fullmatch(r"(\d\d?)[- ]([a-z]{3})", text.lower())
    months = [name[:3] for name in MONTHS]
    if not found or found[2] not in months:
        return text
    low, high = sorted((int(found[1]), months.index(found[2]) + 1))
    return str(low) if high == turns else text
