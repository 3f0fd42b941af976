"""The review card: the board, with words left, a better word, skill and luck beside each row."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.pictures.canvas import BACKGROUND, FAINT, INK, MARGIN, PANEL, WIDTH, Canvas, tile_colours

BOARD_WIDTH = 320
GAP = 6
LEFT_AT, BETTER_AT, SKILL_AT, LUCK_AT = 402, 514, 628, 724
METER_WIDTH = 80


@dataclass(frozen=True)
class CardRow:
    word: str  # empty on a card without letters
    colours: str
    left: str
    better: str  # empty if there is none to show
    skill: int | None
    luck: int


@dataclass(frozen=True)
class Card:
    title: str
    subtitle: str
    rows: Sequence[CardRow]
    skill: int | None
    luck: int
    footer: str
    high_contrast: bool


def draw_card(card: Card) -> bytes:
    colours = tile_colours(card.high_contrast)
    step = min(70, BOARD_WIDTH // len(card.rows[0].colours))
    height = max(step, 64)
    canvas = Canvas(356 + height * len(card.rows))
    top = canvas.heading(card.title, card.subtitle)
    headings = {SKILL_AT: "skill", LUCK_AT: "luck"}
    if any(row.better for row in card.rows):
        left_at, headings[BETTER_AT] = LEFT_AT, "better"
    else:
        left_at = (LEFT_AT + BETTER_AT) // 2
    for across, name in {left_at: "left", **headings}.items():
        canvas.text((across, top + 12), name, 26, colour=FAINT, anchor="mm")
    top += 38
    for row in card.rows:
        middle, half = top + (height - GAP) / 2, (step - GAP) / 2
        for column, colour in enumerate(row.colours):
            centre = MARGIN + column * step + half
            tile = (centre - half, middle - half, centre + half, middle + half)
            canvas.box(tile, colours[colour], 8)
            ink = BACKGROUND if card.high_contrast and colour != "x" else INK
            letter = row.word[column : column + 1]
            canvas.text((centre, middle), letter, step * 4 // 7, colour=ink, bold=True, anchor="mm")
        canvas.text((left_at, middle), row.left, 32, anchor="mm", room=88)
        canvas.text((BETTER_AT, middle), row.better, 28, bold=True, anchor="mm", room=128)
        _meter(canvas, (SKILL_AT, middle), row.skill, colours["g"])
        _meter(canvas, (LUCK_AT, middle), row.luck, colours["y"])
        top += height
    canvas.draw.line((MARGIN, top + 12, WIDTH - MARGIN, top + 12), PANEL, 2)
    canvas.text((MARGIN, top + 60), "Whole game", 34, bold=True)
    _meter(canvas, (SKILL_AT, top + 62), card.skill, colours["g"], bold=True)
    _meter(canvas, (LUCK_AT, top + 62), card.luck, colours["y"], bold=True)
    canvas.text((MARGIN, top + 134), card.footer, 28)
    return canvas.png()


def _meter(
    canvas: Canvas,
    at: tuple[float, float],
    score: int | None,
    colour: str,
    bold: bool = False,
) -> None:
    """Draw a score from 0 to 99, with a bar under it."""
    (centre, middle), left = at, at[0] - METER_WIDTH / 2
    if score is None:
        canvas.text(at, "–", 32, colour=FAINT, anchor="mm")
        return
    canvas.text((centre, middle - 9), str(score), 38 if bold else 32, bold=bold, anchor="mm")
    canvas.box((left, middle + 15, left + METER_WIDTH, middle + 25), PANEL, 5)
    filled = max(10, METER_WIDTH * score / 99)
    canvas.box((left, middle + 15, left + filled, middle + 25), colour, 5)
