"""Turns a file's bytes into upright RGB pixels, within the limits."""

import io
import math
import struct

from PIL import Image, ImageOps, JpegImagePlugin, PngImagePlugin, WebPImagePlugin

from bot.parsing.screenshots.refusals import MAX_PICTURE_BYTES, MAX_PICTURE_PIXELS, ScreenshotError

MAX_WORKING_PIXELS = 2_200_000
# `Image.open` would warn of a large picture before its size could be checked here.
_OPENERS = {
    b"\x89P": PngImagePlugin.PngImageFile,
    b"\xff\xd8": JpegImagePlugin.JpegImageFile,
    b"RI": WebPImagePlugin.WebPImageFile,
}
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, LookupError, TypeError, struct.error)


def decoded(content: bytes) -> Image.Image:
    """Return the picture, shrunk to a size that is quick to search."""
    if len(content) > MAX_PICTURE_BYTES:
        raise ScreenshotError("too-large")
    try:
        picture = _OPENERS[content[:2]](io.BytesIO(content))
        if picture.width * picture.height <= MAX_PICTURE_PIXELS:
            return _flattened(picture)
    except _DAMAGE as error:
        raise ScreenshotError("format") from error
    raise ScreenshotError("too-large")


def _flattened(picture: Image.Image) -> Image.Image:
    ImageOps.exif_transpose(picture, in_place=True)
    if picture.mode == "I;16":  # which `convert` would clip, and not scale
        picture = picture.point(lambda level: level / 257)
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    if picture.mode != mode:
        picture = picture.convert(mode)
    factor = math.ceil(math.sqrt(picture.width * picture.height / MAX_WORKING_PIXELS))
    picture = picture.reduce(factor)
    if mode == "RGB":
        return picture
    page = Image.new("RGB", picture.size, "white")
    page.paste(picture, mask=picture)
    return page
