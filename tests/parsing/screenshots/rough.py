"""Random games, in screenshots that have been roughly handled."""

import random
import zlib
from typing import Any, NamedTuple

from PIL import ImageDraw

from bot.solver.clues import Turn
from bot.solver.pattern import score
from bot.solver.variants.variant import Variant
from tests.parsing.screenshots import boards

PRAISE = ("Genius", "Magnificent", "Impressive", "Splendid", "Great", "Phew")
HARMS = ("none", "toast", "dim", "crop", "noise", "tiny", "huge", "scribble")


class Screenshot(NamedTuple):
    content: bytes
    turns: tuple[Turn, ...]
    look: dict[str, Any]


def random_game(chance: random.Random, variant: Variant) -> tuple[Turn, ...]:
    """A game, perhaps unfinished, of a player who mostly follows the clues."""
    everyday = left = variant.spelt(variant.everyday.nonzero()[0])
    answer = chance.choice(variant.spelt(variant.likely.nonzero()[0]))
    turns: list[Turn] = []
    for _ in range(chance.choice((1, 2, 3, 6, 6, 6, 6))):
        word = chance.choice(chance.choice((left or everyday, left or everyday, everyday)))
        turns.append(Turn(word, score(word, answer)))
        if word == answer:
            break
        patterns = variant.patterns(word)
        wanted = patterns[variant.index[answer]]
        left = [other for other in left if patterns[variant.index[other]] == wanted]
    return tuple(turns)


def rough_screenshot(seed: int, harm: str, variant: Variant) -> Screenshot:
    """A random game in a random look, which has come to one of HARMS."""
    chance = random.Random(f"{harm} {seed}")
    turns = random_game(chance, variant)
    won = turns[-1].wins
    look: dict[str, Any] = {
        "theme": chance.choice(list(boards.THEMES)),
        "font": chance.choice(boards.FONTS),
        "layout": "board" if harm == "crop" else chance.choice(list(boards.LAYOUTS)),
        "tile": chance.randint(44, 110),
        "letter_size": chance.uniform(0.36, 0.56),
        "typed": "" if won else random_game(chance, variant)[0].word[: chance.randint(0, 7)],
    }
    look |= {
        "toast": {
            "toast": PRAISE[len(turns) - 1]
            if won
            else chance.choice(("CRANE", "Not in word list")),
            "toast_top": chance.uniform(-0.6, 0.6),
        },
        "dim": {"dim": chance.uniform(0.2, 0.65), "dim_towards": chance.choice(("black", "white"))},
        "noise": {"noise": chance.uniform(2, 12)},
        "huge": {"tile": chance.randint(150, 260)},
    }.get(harm, {})
    picture, tile = boards.board_picture(turns, **look), look["tile"]
    if harm == "crop":
        left, top, right = (chance.uniform(0, 0.55) * tile for _ in range(3))
        bottom = chance.uniform((len(turns) - 0.1) * boards.PITCH * tile, picture.height)
        picture = picture.crop((left, top, picture.width - right, bottom))
    elif harm == "scribble":
        above = boards.LAYOUTS[look["layout"]][1]
        y = (above + chance.randrange(len(turns)) * boards.PITCH + chance.uniform(0.2, 0.8)) * tile
        start, end = (picture.width / 2 + chance.uniform(-4, 4) * tile for _ in range(2))
        paint = chance.choice(("black", "white", "red", "grey", "green"))
        stroke = round(chance.uniform(0.1, 1.3) * tile)
        ImageDraw.Draw(picture).line((start, y, end, y + chance.uniform(-9, 9)), paint, stroke)
    scale = chance.uniform(18, 32) / tile if harm == "tiny" else chance.choice((1, 0.8))
    picture = picture.resize((round(picture.width * scale), round(picture.height * scale)))
    file_format = chance.choice(("PNG", "JPEG", "JPEG", "WEBP"))
    quality = chance.randint(55, 90)
    content = boards.encoded(picture, file_format, quality=quality, method=0)
    return Screenshot(content, turns, look | {"format": file_format, "quality": quality})


def bomb(side: int) -> bytes:
    """A small and valid PNG of `side` by `side` black pixels."""

    def chunk(kind: bytes, body: bytes) -> bytes:
        return len(body).to_bytes(4) + kind + body + zlib.crc32(kind + body).to_bytes(4)

    line, packer = bytes(1 + (side + 7) // 8), zlib.compressobj(1)
    pixels = b"".join(packer.compress(line) for _ in range(side)) + packer.flush()
    header = chunk(b"IHDR", side.to_bytes(4) * 2 + bytes((1, 0, 0, 0, 0)))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")
