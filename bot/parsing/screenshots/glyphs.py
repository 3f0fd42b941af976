"""Says which letters a tile's ink may be, by comparing it with templates."""

import unicodedata
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from bot.parsing.screenshots.lattice import Floats

Box = tuple[float, float, float, float]  # left, top, right, bottom

# The sheet has a row for each face, and a frame for each letter. `make glyphs` draws it.
TEMPLATES = Path(__file__).parent / "templates" / "glyphs.png"
LETTERS = "abcdefghijklmnopqrstuvwxyzáàâãäåçéèêëíîïñóôõöøúùûü"
FRAME, CAP_HEIGHT = 48, 24
SHAPE = 20
MAX_MISFIT = 0.2


def ink_box(ink: Floats) -> Box | None:
    """The edges of whatever is at least half inked, to a fraction of a pixel."""

    def span(levels: Floats) -> tuple[float, float]:
        levels = np.r_[0, levels, 0]
        first, last = np.flatnonzero(levels >= 0.5)[[0, -1]]
        before = (levels[first] - 0.5) / (levels[first] - levels[first - 1])
        after = (levels[last] - 0.5) / (levels[last] - levels[last + 1])
        return float(first - 0.5 - before), float(last - 0.5 + after)

    if ink.max() <= 0.5:
        return None
    (left, right), (top, bottom) = span(ink.max(axis=0)), span(ink.max(axis=1))
    return left, top, right, bottom


def _shape(ink: Floats, box: Box) -> tuple[Floats, float]:
    """Return the ink stretched to fill a square, as a unit vector, and how wide it was."""
    left, top, right, bottom = box
    height = bottom - top
    width = max(right - left, 0.55 * height)  # or an I would be a blank square
    x, y = (left + right) / 2, (top + bottom) / 2
    extent = (x - 0.6 * width, y - 0.6 * height, x + 0.6 * width, y + 0.6 * height)
    square = Image.fromarray((ink * 255).astype(np.uint8)).transform(
        (2 * SHAPE, 2 * SHAPE), Image.Transform.EXTENT, extent, Image.Resampling.BILINEAR
    )
    levels = np.asarray(square.filter(ImageFilter.GaussianBlur(1.6)).reduce(2), np.float32).ravel()
    levels = levels - levels.mean()
    return levels / (np.linalg.norm(levels) + 1e-6), float(np.log(width / height))


@cache
def _frames() -> Floats:
    """The templates' ink, by face, letter, y and x."""
    with Image.open(TEMPLATES) as sheet:
        ink = np.asarray(sheet, np.float32) / 255
    return ink.reshape(-1, FRAME, len(LETTERS), FRAME).swapaxes(1, 2)


@cache
def _shapes() -> tuple[Floats, Floats]:
    frames = _frames().reshape(-1, FRAME, FRAME)
    shapes = [_shape(frame, box) for frame in frames if (box := ink_box(frame))]
    return np.array([shape for shape, _ in shapes]), np.array([width for _, width in shapes])


def misfits(ink: Floats, box: Box) -> Floats:
    """For each of LETTERS, how unlike the ink it is in the nearest face; 0 is a perfect match."""
    shapes, widths = _shapes()
    shape, width = _shape(ink, box)
    unlike = 1 - np.einsum("tp,p->t", shapes, shape) + 0.15 * (widths - width) ** 2
    nearest: Floats = unlike.reshape(-1, len(LETTERS)).min(axis=0)
    return nearest


def partial_misfits(ink: Floats, clear: NDArray[np.bool_], usual: Box) -> Floats:
    """Like `misfits`, for a letter of which only the `clear` pixels show.

    Its own box is unknown, so it is taken to stand where the board's other letters do.
    """
    left, top, right, bottom = usual
    x, y, half = (left + right) / 2, (top + bottom) / 2, (bottom - top) * FRAME / CAP_HEIGHT / 2

    def framed(levels: Floats, shift: float, stretch: float) -> Floats:
        extent = (x + shift - half * stretch, y - half, x + shift + half * stretch, y + half)
        frame = Image.fromarray(levels.astype(np.float32)).transform(
            (FRAME, FRAME), Image.Transform.EXTENT, extent, Image.Resampling.BILINEAR
        )
        return np.asarray(frame).ravel()

    placings = [(shift * half, wide) for shift in (-0.05, 0, 0.05) for wide in (0.9, 1, 1.12)]
    shown = np.array([framed(clear.astype(np.float32), *placing) > 0.99 for placing in placings])
    inks = np.array([framed(ink, *placing) for placing in placings]) * shown
    frames = _frames().reshape(-1, FRAME * FRAME)
    sizes = frames**2 @ shown.T.astype(np.float32) + (inks**2).sum(axis=1)
    # The constant keeps a few stray pixels from ruling out a letter that is all but hidden.
    unlike = (sizes - 2 * frames @ inks.T) / (sizes + CAP_HEIGHT)
    nearest: Floats = unlike.min(axis=1).reshape(-1, len(LETTERS)).min(axis=0)
    return nearest


def plausible(unlike: Floats, slack: float) -> dict[str, float]:
    """The letters that fit nearly as well as the best, with their misfits; all, if none fits."""
    best = unlike.min()
    limit = 1.5 * best + slack if best <= MAX_MISFIT else np.inf
    return {
        letter: float(misfit)
        for letter, misfit in zip(LETTERS, unlike, strict=True)
        if misfit <= limit
    }


def with_accents(letters: dict[str, float]) -> dict[str, float]:
    """These letters and their accented kin, for a tile whose accent may be out of sight."""
    bare = {letter: unicodedata.normalize("NFD", letter)[0] for letter in LETTERS}
    return {letter: letters[base] for letter, base in bare.items() if base in letters} | letters
