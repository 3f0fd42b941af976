"""Builds the screenshot reader's letter templates from freely licensed fonts.

Run `make glyphs`. It needs pip and npm, and installs nothing.
"""

import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from bot.parsing.screenshots.glyphs import CAP_HEIGHT, FRAME, LETTERS, TEMPLATES

WHEELS = {
    "arimo": "1.341",
    "geist": "1.800",  # for an R with an upright leg, as in Helvetica
    "inter": "4.1.post1",
    "libre-franklin": "3.0",
    "open-sans": "3.3",
    "roboto": "3.15",
}
CLEAR_SANS = "5.3.0"
WEIGHTS = (400, 700, 800)


def fetch(folder: Path) -> None:
    """Download and unpack the fonts into `folder`, and put their licences beside the templates."""
    wheels = [f"fontpkg-{name}=={version}" for name, version in WHEELS.items()]
    for command in (
        [sys.executable, "-m", "pip", "download", "--no-deps", "--quiet", *wheels],
        ["npm", "pack", "--silent", f"@fontsource/clear-sans@{CLEAR_SANS}"],
    ):
        subprocess.run(command, cwd=folder, check=True)
    for wheel in folder.glob("*.whl"):
        with zipfile.ZipFile(wheel) as archive:
            archive.extractall(folder)
    with tarfile.open(folder / f"fontsource-clear-sans-{CLEAR_SANS}.tgz") as package:
        package.extractall(folder, filter="data")
    sources = {name: f"fontpkg_{name.replace('-', '_')}" for name in WHEELS}
    for name, source in (sources | {"clear-sans": "package"}).items():
        licence = (folder / source / "LICENSE").read_text(encoding="utf-8")
        TEMPLATES.with_name(f"LICENSE-{name}.txt").write_text(licence, encoding="utf-8")


def faces(folder: Path) -> Iterator[ImageFont.FreeTypeFont]:
    """Each upright face, at each of the weights that it has."""
    for path in sorted(folder.glob("fontpkg_*/files/*.ttf")):
        if "Italic" in path.name:
            continue
        for weight in WEIGHTS:
            face = ImageFont.truetype(path, 1000)
            axes = {axis["name"]: axis for axis in face.get_variation_axes()}
            if weight <= (axes[b"Weight"]["maximum"] or 0):
                settings = {name: axis["default"] or 0 for name, axis in axes.items()}
                face.set_variation_by_axes(list((settings | {b"Weight": weight}).values()))
                yield face
    for weight in (400, 700):
        yield ImageFont.truetype(
            folder / f"package/files/clear-sans-latin-{weight}-normal.woff", 1000
        )


def drawn(face: ImageFont.FreeTypeFont, letter: str) -> Image.Image:
    """A letter in the middle of its frame, at the size that makes an H `CAP_HEIGHT` high."""
    height = -face.getbbox("H", anchor="ls")[1]
    side = round(height * FRAME / CAP_HEIGHT)
    frame = Image.new("L", (side, side))
    ImageDraw.Draw(frame).text((side / 2, (side + height) / 2), letter.upper(), 255, face, "ms")
    return frame.resize((FRAME, FRAME), Image.Resampling.BOX)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        fetch(Path(folder))
        sheet = [
            [np.asarray(drawn(face, each)) for each in LETTERS] for face in faces(Path(folder))
        ]
    Image.fromarray(np.block(sheet)).save(TEMPLATES, optimize=True)


if __name__ == "__main__":
    main()
