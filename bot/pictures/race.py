"""The race for first place: a line for each contender, through their place after each day."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from bot.pictures.canvas import (
    BACKGROUND,
    FAINT,
    MARGIN,
    NOTE_HEIGHT,
    PANEL,
    WIDTH,
    Canvas,
    Point,
    blend,
    wrapped,
)
from bot.pictures.labels import NAME_ROOM, NAME_SIZE

# Okabe and Ito's colours for colour-blind eyes, lightened for a dark ground.
COLOURS = ("#f2c94c", "#56b4e9", "#f5793a", "#2fc79b", "#d98cb8", "#e8e8e8", "#8f8ff5")
MAX_PLACES = len(COLOURS) - 1  # one line is kept for a leader who fell away
TOP, ROW_HEIGHT = 180, 76
NAME_AT = WIDTH - MARGIN - NAME_ROOM
LEFT, RIGHT = MARGIN + 62, NAME_AT - 56
TIE_GAP = 9
CURVE_STEPS = 10


@dataclass(frozen=True)
class Runner:
    name: str
    value: str  # their latest place and value, as the board gives them
    ranks: Sequence[int | None]  # after each day; None without a rank


@dataclass(frozen=True)
class RaceChart:
    title: str
    subtitle: str
    days: Sequence[date]
    runners: Sequence[Runner]  # in the order of the latest standings
    note: str


def draw_race(race: RaceChart) -> bytes:
    ranks = [rank for runner in race.runners for rank in runner.ranks]
    places = min(MAX_PLACES, max(len(race.runners), *(rank or 1 for rank in ranks)))
    rows = [str(place) for place in range(1, places + 1)]
    if len(race.runners) > places or any(not rank or rank > places for rank in ranks):
        rows.append("…")
    notes, bottom = wrapped(race.note), TOP + ROW_HEIGHT * (len(rows) - 1) + 40
    canvas = Canvas(bottom + 66 + NOTE_HEIGHT * len(notes) + 24)
    canvas.heading(race.title, race.subtitle)
    canvas.box((MARGIN, TOP - 32, WIDTH - 20, TOP + 34), blend(BACKGROUND, COLOURS[0], 0.12), 12)
    for row, text in enumerate(rows):
        height = TOP + ROW_HEIGHT * row
        canvas.draw.line([(LEFT - 10, height), (RIGHT + 10, height)], PANEL, 2)
        canvas.text((MARGIN + 24, height), text, 26, colour=FAINT, bold=True, anchor="mm")
    _draw_days(canvas, race.days, bottom + 20)
    paths = _paths(race.runners, places)
    last_rows = (_row(runner.ranks[-1], places) for runner in race.runners)
    name_rows = _spread(list(last_rows), len(rows))
    for place, runner in reversed(list(enumerate(race.runners))):  # the leader goes on top
        colour, path, height = COLOURS[place], paths[place], TOP + ROW_HEIGHT * name_rows[place]
        width = 8 if runner.ranks[-1] == 1 else 5
        canvas.stroke([path[-1], (NAME_AT - 12, height)], blend(BACKGROUND, colour, 0.6), 2)
        canvas.stroke(_curved([(LEFT, path[0][1]), *path]), colour, width)
        for point in path if len(race.days) <= 7 else path[-1:]:
            canvas.dot(point, width // 2 + 5, colour)
        canvas.text((NAME_AT, height - 14), runner.name, NAME_SIZE, colour=colour)
        canvas.text((NAME_AT, height + 16), runner.value, 24, bold=True, room=NAME_ROOM)
    canvas.notes(bottom + 66, notes)
    return canvas.png()


def _row(rank: int | None, places: int) -> int:
    return min(rank - 1, places) if rank else places


def _spread(wanted: Sequence[int], rows: int) -> list[int]:
    """Return a row of its own for each name, as near as can be to the one that it wants."""
    spread: list[int] = []
    for place, row in enumerate(wanted):
        free = spread[-1] + 1 if spread else 0
        spread.append(min(max(row, free), rows - len(wanted) + place))
    return spread


def _across(column: int, columns: int) -> float:
    return RIGHT - (RIGHT - LEFT) * (columns - 1 - column) / (columns - 1) if columns > 1 else RIGHT


def _draw_days(canvas: Canvas, days: Sequence[date], height: float) -> None:
    is_a_week = (days[-1] - days[0]).days < 7
    for column in range(len(days) - 1, -1, -1 - (len(days) - 1) // 7):
        text = f"{days[column]:%a}" if is_a_week else str(days[column].day)
        canvas.text((_across(column, len(days)), height), text, 24, colour=FAINT, anchor="mm")


def _paths(runners: Sequence[Runner], places: int) -> list[list[Point]]:
    """Return each runner's point on each day. Those who share a row run side by side."""
    paths: list[list[Point]] = [[] for _ in runners]
    for column, ranks in enumerate(zip(*(runner.ranks for runner in runners), strict=True)):
        rows = [_row(rank, places) for rank in ranks]
        for place, row in enumerate(rows):
            aside = rows[:place].count(row) - (rows.count(row) - 1) / 2
            height = TOP + ROW_HEIGHT * row + TIE_GAP * aside
            paths[place].append((_across(column, len(runners[0].ranks)), height))
    return paths


def _curved(points: Sequence[Point]) -> list[Point]:
    """Return a line that leaves and reaches each point level."""
    curve = [points[0]]
    for (left, start), (right, end) in pairwise(points):
        for step in range(1, CURVE_STEPS + 1):
            part = step / CURVE_STEPS
            eased = part * part * (3 - 2 * part)
            curve.append((left + (right - left) * part, start + (end - start) * eased))
    return curve
