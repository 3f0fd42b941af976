"""Reads the turns in a screenshot of a board. Pillow and numpy load with the first picture."""

import re
from typing import TYPE_CHECKING

from bot.parsing.screenshots.refusals import MAX_PICTURE_BYTES, MAX_PICTURE_PIXELS, ScreenshotError

if TYPE_CHECKING:
    from bot.solver.clues import Turn
    from bot.solver.variants.variant import Variant

__all__ = ["MAX_PICTURE_BYTES", "MAX_PICTURE_PIXELS", "ScreenshotError", "is_picture", "read_board"]

_SIGNATURE = re.compile(
    rb"\x89PNG\r\n\x1a\n | \xff\xd8\xff | RIFF.{4}WEBP | GIF8[79]a | BM.{4}\0{4} | II\*\0 | MM\0\*"
    rb"| \0.{3}ftyp(hei[cxms]|hev[cx]|m[is]f1|avi[fs]) | \xff\x0a | \0\0\0\x0c(JXL|jP)",
    re.DOTALL | re.VERBOSE,
)


def is_picture(content: bytes) -> bool:
    """Whether the bytes start as a picture does, even one in a format that is not read."""
    return _SIGNATURE.match(content) is not None


def read_board(content: bytes, variant: "Variant") -> "list[tuple[Turn, ...]]":
    """Return the boards that a screenshot may show, or raise `ScreenshotError`.

    One board is a certain reading. Two to five differ in one row, and the likeliest is first.
    A row that is typed but not submitted is left out. It is pure, and safe on any thread.
    """
    from bot.parsing.screenshots.reader import read

    return read(content, variant)
