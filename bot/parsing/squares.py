"""One spelling for the many ways in which phones and chat apps write a grid."""

import re

GREEN = "🟩"
YELLOW = "🟨"
GREY = "⬛"
SQUARES = GREEN + YELLOW + GREY

_COLOURS = {GREEN: "g", YELLOW: "y", GREY: "x"}

_INVISIBLE = re.compile(
    "[\u00ad\u034f\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]+"
)
_LINE_ENDS = ("\r\n", *"\r\v\f\x85\u2028\u2029")
_ODD_SPACES = (*"\t\u00a0\u1680\u202f\u205f\u2800\u3000", *map(chr, range(0x2000, 0x200B)))
_CHARACTERS = {
    **dict.fromkeys(_LINE_ENDS, "\n"),
    **dict.fromkeys(_ODD_SPACES, " "),
}
_LIKE_SQUARES = {**dict.fromkeys("⬜◻◼◽◾", GREY), "🟧": GREEN, "🟦": YELLOW}

_SQUARE_BY_NAME = {
    **dict.fromkeys(("green", "orange"), GREEN),
    **dict.fromkeys(("yellow", "blue"), YELLOW),
    **dict.fromkeys(("grey", "gray"), GREY),
}
_SHORTCODES = {
    **{
        f":{size}{name}_square:": _SQUARE_BY_NAME[name]
        for size in ("", "large_")
        for name in ("green", "orange", "yellow", "blue")
    },
    **{
        f":{shade}_{size}_square:": GREY
        for shade in ("black", "white")
        for size in ("large", "medium", "medium_small")
    },
}

_APP_ROW_WIDTH = 5
_TILE = rf":([a-z])({'|'.join(_SQUARE_BY_NAME)}):"
_WHOLE_TILE = rf"(?:<{_TILE}\d{{1,20}}>|{_TILE})"
# Fewer than four tiles are decoration, since no variant has words that short.
_TILE_ROW = rf"{_WHOLE_TILE}(?: ?{_WHOLE_TILE}){{3,}}"


def plain(text: str) -> str:
    """Return the text with plain line ends and spaces, and no invisible marks."""
    return _respell(_INVISIBLE.sub("", text), _CHARACTERS)


def normalise(text: str) -> str:
    """Return the text made plain, and with only 🟩🟨⬛ for squares."""
    text = _respell(plain(text), _LIKE_SQUARES)
    if "_square:" in text:
        text = _respell(text.replace("\\_", "_"), _SHORTCODES)
    if ":" in text:
        text = re.sub(_TILE_ROW, _spell_tiles, text)
    return text


def colours_of(squares: str) -> str:
    """Return normalised squares as the letters g, y and x."""
    return _respell(squares, _COLOURS)


def _respell(text: str, spellings: dict[str, str]) -> str:
    # On text with emoji, a chain of replacements is many times faster than str.translate.
    for old, new in spellings.items():
        text = text.replace(old, new)
    return text


def _spell_tiles(match: re.Match[str]) -> str:
    """Write the official app's letter emoji as rows of squares, each followed by its word."""
    tiles = re.findall(_TILE, match[0])
    squares = "".join([_SQUARE_BY_NAME[colour] for _, colour in tiles])
    # Capitals mark the word as a guess and not as a comment on the row.
    letters = "".join([letter for letter, _ in tiles]).upper()
    width = len(tiles) if len(tiles) % _APP_ROW_WIDTH else _APP_ROW_WIDTH
    return " ".join(
        f"{squares[start : start + width]} {letters[start : start + width]}"
        for start in range(0, len(tiles), width)
    )
