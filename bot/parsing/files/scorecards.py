"""Finds scorecards: tables with a row for each player, under a ruler of dates or puzzles."""

from collections.abc import Iterator
from itertools import chain, groupby, islice, pairwise

from bot.parsing.dates import readings
from bot.parsing.files.cells import HINTS, is_score, is_value, names_role, read_number, words_of
from bot.parsing.files.columns import MAX_COUNTER_START
from bot.parsing.files.tables import MAX_COLUMNS, MAX_TITLE_ROWS, Row, check_area


def scorecards(table: Iterator[Row], turns: int) -> list[list[Row]]:
    """Return the rows of each scorecard, or none if the table's players are not rows."""
    top = [(row, _ruler(row, turns)) for row in islice(table, 2 * MAX_TITLE_ROWS)]
    start, across = next(((at, ruler) for at, (_, ruler) in enumerate(top) if ruler), (0, []))
    below = [row.cell(at) for row, ruler in top[start:] if not ruler for at in across]
    scores = [is_score(cell, turns) for cell in below if is_value(cell)]
    if 2 * sum(scores) <= len(scores):
        return []
    rows = list(islice(chain((row for row, _ in top[start:]), table), MAX_COLUMNS + 1))
    check_area(len(rows), max(len(row.cells) for row in rows))
    runs = [list(run) for _, run in groupby(rows, lambda row: bool(_ruler(row, turns)))]
    return [rulers + players for rulers, players in zip(runs[::2], runs[1::2], strict=False)]


def _ruler(row: Row, turns: int) -> list[int]:
    """Return where dates or puzzles stand side by side, in a row that has no scores or totals."""
    is_header = any(names_role(cell, "player") for cell in row.cells[:3])
    is_totals = not is_header and words_of(" ".join(row.cells[:2])) & HINTS["summary"]
    if is_totals or any(is_score(cell, turns) and not readings(cell) for cell in row.cells):
        return []
    keys = [
        (at, bool(readings(cell)))
        for at, cell in enumerate(row.cells)
        if readings(cell) or (read_number(cell) or 0) > MAX_COUNTER_START
        if not is_score(cell, turns)
    ]
    lefts = [at for (at, is_day), after in pairwise(keys) if after == (at + 1, is_day)]
    return [*lefts, *(at + 1 for at in lefts)]
