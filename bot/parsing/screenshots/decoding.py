"""Turns a file's bytes into upright RGB pixels, within the limits."""

import io
import math
import re
import struct
from collections.abc import Callable

from PIL import Image, ImageOps, JpegImagePlugin, PngImagePlugin, WebPImagePlugin

from bot.parsing.screenshots.refusals import MAX_PICTURE_BYTES, MAX_PICTURE_PIXELS, ScreenshotError

MAX_WORKING_PIXELS = 2_200_000
MAX_JPEG_SCANS = 100  # each is a pass over every pixel, and a real file has about ten
# `Image.open` would warn of a large picture before its size could be checked here.
_OPENERS: dict[bytes, Callable[[io.BytesIO], Image.Image]] = {
    b"\x89P": PngImagePlugin.PngImageFile,
    b"\xff\xd8": JpegImagePlugin.JpegImageFile,
    b"RI": WebPImagePlugin.WebPImageFile,
}
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, LookupError, TypeError, struct.error)


def decoded(content: bytes) -> Image.Image:
    """Return the picture, shrunk to a size that is quick to search."""
    if len(content) > MAX_PICTURE_BYTES or _canvas_pixels(content) > MAX_PICTURE_PIXELS:
        raise ScreenshotError("too-large")
    if content.startswith(b"\xff\xd8") and content.count(b"\xff\xda") > MAX_JPEG_SCANS:
        raise ScreenshotError("format")
    try:
        picture = _OPENERS[content[:2]](io.BytesIO(content))
        if picture.width * picture.height <= MAX_PICTURE_PIXELS:
            return _flattened(picture)
    except _DAMAGE as error:
        raise ScreenshotError("format") from error
    raise ScreenshotError("too-large")


def _canvas_pixels(content: bytes) -> int:
    """The size that a WebP or PNG claims. Pillow may reserve its canvas on merely opening it."""

    def bits(start: int, count: int) -> int:
        return int.from_bytes(content[:32], "little") >> start & (1 << count) - 1

    match content[12:16]:
        case b"VP8 ":
            return bits(208, 14) * bits(224, 14)
        case b"VP8L":
            return (bits(168, 14) + 1) * (bits(182, 14) + 1)
        case b"VP8X":
            return (bits(192, 24) + 1) * (bits(216, 24) + 1)
    if not content.startswith(b"\x89P"):
        return 0
    # Pillow heeds the last header, should there be several.
    sizes = re.finditer(rb"\0.{3}IHDR(.{4})(.{4})", content, re.DOTALL)
    return max((int.from_bytes(size[1]) * int.from_bytes(size[2]) for size in sizes), default=0)


def _flattened(picture: Image.Image) -> Image.Image:
    if picture.mode == "I;16":  # which `convert` would clip, and not scale
        picture = picture.point(lambda level: level / 257)
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    if picture.mode != mode:
        picture = picture.convert(mode)
    factor = math.ceil(math.sqrt(picture.width * picture.height / MAX_WORKING_PIXELS))
    picture = picture.reduce(factor)
    ImageOps.exif_transpose(picture, in_place=True)
    if mode == "RGB":
        return picture
    page = Image.new("RGB", picture.size, "white")
    page.paste(picture, mask=picture)
    return page
