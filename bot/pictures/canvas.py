"""The look that every picture shares: dark, large type, and narrow enough for a phone."""

import io
import threading
from functools import cache, lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

WIDTH = 800
MARGIN = 36
SMOOTHING = 4  # samples across a pixel
BACKGROUND, PANEL = "#121213", "#2a2a2d"
INK, FAINT = "#f8f8f8", "#a9abad"
FONTS = Path(__file__).with_name("fonts")
TILES = {"g": "#538d4e", "y": "#b59f3b", "x": "#3a3a3c"}
HIGH_CONTRAST_TILES = {"g": "#f5793a", "y": "#85c0f9", "x": "#3a3a3c"}

Box = tuple[float, float, float, float]


def tile_colours(high_contrast: bool) -> dict[str, str]:
    return HIGH_CONTRAST_TILES if high_contrast else TILES


def can_draw(name: str) -> bool:
    """Return whether the font can draw a name: it has only Latin, Greek and Cyrillic."""
    return bool(name) and all(letter < "\u0500" and letter.isprintable() for letter in name)


@cache
def _font(size: int, bold: bool, thread: int) -> ImageFont.FreeTypeFont:
    """Load a font for each thread, since a FreeType face must not be shared."""
    return ImageFont.truetype(FONTS / ("DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"), size)


@lru_cache(maxsize=64)
def _rounded(width: int, height: int, radius: int) -> Image.Image:
    """Return a rounded rectangle's mask, drawn large and reduced, as Pillow smooths no shape."""
    mask = Image.new("L", (width * SMOOTHING, height * SMOOTHING))
    whole = (0, 0, mask.width - 1, mask.height - 1)
    ImageDraw.Draw(mask).rounded_rectangle(whole, radius * SMOOTHING, fill=255)
    return mask.reduce(SMOOTHING)


class Canvas:
    def __init__(self, height: int) -> None:
        self._image = Image.new("RGB", (WIDTH, height), BACKGROUND)
        self.draw = ImageDraw.Draw(self._image)

    def text(
        self,
        at: tuple[float, float],
        text: str,
        size: int = 28,
        *,
        colour: str = INK,
        bold: bool = False,
        anchor: str = "lm",
        room: float = WIDTH - 2 * MARGIN,
    ) -> None:
        """Write one line, shrinking and then shortening it to fit in `room`."""
        text, smallest = " ".join(text.split()), size * 2 // 3
        font = _font(size, bold, threading.get_ident())
        while font.getlength(text) > room and len(text) > 1:
            if size > smallest:
                size -= 2
                font = _font(size, bold, threading.get_ident())
            else:
                text = text[:-2] + "…"
        self.draw.text(at, text, fill=colour, font=font, anchor=anchor)

    def heading(self, title: str, subtitle: str) -> int:
        """Write the title and subtitle, and return the height that they take."""
        self.text((MARGIN, 52), title, 40, bold=True)
        self.text((MARGIN, 100), subtitle, 26, colour=FAINT)
        return 140

    def box(self, box: Box, colour: str, radius: int = 6) -> None:
        left, top, right, bottom = map(round, box)
        shape = _rounded(right - left + 1, bottom - top + 1, radius)
        self._image.paste(colour, (left, top), shape)

    def png(self) -> bytes:
        content = io.BytesIO()
        self._image.save(content, "PNG", compress_level=3)
        return content.getvalue()
