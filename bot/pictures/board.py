"""A game in play: its board, over a keyboard of the letters used."""

from collections.abc import Collection, Mapping, Sequence

from bot.pictures.canvas import (
    BACKGROUND,
    FAINT,
    INK,
    MARGIN,
    PANEL,
    WIDTH,
    Box,
    Canvas,
    can_draw,
    tile_colours,
)
from bot.pictures.labels import NAME_ROOM, NAME_SIZE, labels_for
from bot.solver.pattern import alphabetical

LAYOUTS = (
    "QWERTYUIOP ASDFGHJKL ZXCVBNM",
    "QWERTYUIOP ASDFGHJKLÑ ZXCVBNM",
    "QWERTYUIOP ASDFGHJKLÇ ZXCVBNM",
    "QWERTZUIOPÜ ASDFGHJKLÖÄ YXCVBNMẞ",
    "QWERTYUIOPÅ ASDFGHJKLÖÄ ZXCVBNM",
    "QWERTYUIOPÅ ASDFGHJKLÆØ ZXCVBNM",
    "QWERTYUIOPĞÜ ASDFGHJKLŞİ ZXCVBNMÖÇ",
    "ЙЦУКЕНГШЩЗХЪ ФЫВАПРОЛДЖЭ ЯЧСМИТЬБЮЁ",
    "ЙЦУКЕНГШЩЗХЇ ФІВАПРОЛДЖЄ ЯЧСМИТЬБЮҐ",
    "ΕΡΤΥΘΙΟΠ ΑΣΔΦΓΗΞΚΛ ΖΧΨΩΒΝΜ",
)
MAX_KEYS_IN_A_ROW = 12
# A step is a tile or a key with the gap after it.
MAX_TILE_STEP, MAX_BOARD_HEIGHT = 100, 1000
MAX_KEY_STEP, KEY_ROW_STEP = 76, 82
GAP, OUTLINE, KEYBOARD_MARGIN, NAME_GAP = 8, 3, 16, 20
NEXT_ROW = "#6d6f71"
UNTRIED_KEY, GREY_KEY = ("#66686b", INK), ("#1f1f21", "#66686b")


def draw_board(
    turns: Sequence[tuple[str, str]],
    limit: int,
    length: int,
    keys: Mapping[str, str],
    high_contrast: bool = False,
    movers: Sequence[str] | None = None,
) -> bytes:
    """Return the picture of the turns, each a word in capitals and its colours.

    `keys` has every letter of the alphabet in capitals, with its best colour so far or "".
    `movers` makes it a shared board, and names who played each turn.
    An alphabet that the font lacks gets the colours alone.
    """
    has_letters = can_draw("".join(keys))
    rows = keyboard_rows(keys) if has_letters else []
    beside = 0 if movers is None else NAME_GAP + NAME_ROOM
    step = min(MAX_TILE_STEP, (WIDTH - 2 * MARGIN - beside) // length, MAX_BOARD_HEIGHT // limit)
    left, bottom = (WIDTH - beside - step * length + GAP) // 2, MARGIN + step * limit
    canvas = Canvas(bottom + MARGIN - GAP + (KEY_ROW_STEP * len(rows) + 20 if rows else 0))
    is_won = bool(turns) and set(turns[-1][1]) == {"g"}
    for row in range(limit):
        for column in range(length):
            box = _box(left + column * step, MARGIN + row * step, step, step)
            if row < len(turns):
                word, colours = turns[row]
                colour, ink = _paints(colours[column], high_contrast)
                canvas.tile(box, colour, word[column] if has_letters else "", step * 5 // 9, ink)
            else:
                _empty_tile(canvas, box, NEXT_ROW if row == len(turns) and not is_won else PANEL)
    labels = labels_for({name: name for name in movers or ()})
    for row, name in enumerate(movers or ()):
        at = (left + step * length - GAP + NAME_GAP, MARGIN + row * step + (step - GAP) / 2)
        canvas.text(
            at, labels[name].text, NAME_SIZE, colour=INK if row == len(turns) - 1 else FAINT
        )
    _keyboard(canvas, bottom + 24, rows, keys, high_contrast)
    return canvas.png()


def keyboard_rows(letters: Collection[str]) -> list[str]:
    """Return the letters as the nearest keyboard has them, and any that it lacks in rows below."""
    layout = max(LAYOUTS, key=lambda keys: (len(set(keys).intersection(letters)), -len(keys)))
    rows = ["".join(key for key in row if key in letters) for row in layout.split()]
    others = "".join(sorted(set(letters).difference(layout), key=alphabetical))
    count = -(-len(others) // MAX_KEYS_IN_A_ROW)
    rows += [
        others[len(others) * row // count : len(others) * (row + 1) // count]
        for row in range(count)
    ]
    return [row for row in rows if row]


def _keyboard(
    canvas: Canvas, top: int, rows: Sequence[str], keys: Mapping[str, str], high_contrast: bool
) -> None:
    step = min(MAX_KEY_STEP, (WIDTH - 2 * KEYBOARD_MARGIN) // max(map(len, rows), default=1))
    paints = {colour: _paints(colour, high_contrast) for colour in "gy"}
    paints |= {"x": GREY_KEY, "": UNTRIED_KEY}
    for number, row in enumerate(rows):
        left = (WIDTH - step * len(row) + GAP) // 2
        for column, letter in enumerate(row):
            box = _box(left + column * step, top + number * KEY_ROW_STEP, step, KEY_ROW_STEP)
            colour, ink = paints[keys[letter]]
            canvas.tile(box, colour, letter, step // 2, ink)


def _paints(colour: str, high_contrast: bool) -> tuple[str, str]:
    """Return the colour of a tile and of its letter."""
    ink = BACKGROUND if high_contrast and colour != "x" else INK
    return tile_colours(high_contrast)[colour], ink


def _box(left: int, top: int, across: int, down: int) -> Box:
    return left, top, left + across - GAP - 1, top + down - GAP - 1


def _empty_tile(canvas: Canvas, box: Box, colour: str) -> None:
    left, top, right, bottom = box
    canvas.box(box, colour, 8)
    canvas.box((left + OUTLINE, top + OUTLINE, right - OUTLINE, bottom - OUTLINE), BACKGROUND, 5)
