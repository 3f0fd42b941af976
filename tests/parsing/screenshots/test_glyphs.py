import numpy as np
from PIL import Image

from bot.parsing.screenshots.glyphs import CAP_HEIGHT, FRAME, LETTERS, TEMPLATES, ink_box, misfits
from dictionaries.glyphs import WHEELS


def test_the_shipped_sheet_holds_each_letter_whole_and_in_its_place():
    sheet = np.asarray(Image.open(TEMPLATES), np.float32) / 255
    assert sheet.shape[1] == FRAME * len(LETTERS)
    faces = sheet.reshape(-1, FRAME, len(LETTERS), FRAME).swapaxes(1, 2)
    assert len(faces) > 2 * len(WHEELS)
    assert not faces[..., [0, -1], :].any() and not faces[..., [0, -1]].any()
    for face in faces:
        _, top, _, bottom = ink_box(face[LETTERS.index("h")])
        assert abs(bottom - top - CAP_HEIGHT) < 0.5
        assert len({frame.tobytes() for frame in face}) == len(LETTERS)
    read = [LETTERS[misfits(frame, ink_box(frame)).argmin()] for frame in faces[1]]
    assert "".join(read) == LETTERS


def test_each_font_comes_with_its_licence():
    for name in [*WHEELS, "clear-sans"]:
        licence = TEMPLATES.with_name(f"LICENSE-{name}.txt").read_text(encoding="utf-8")
        assert "SIL Open Font License" in licence or "Apache License" in licence
