"""The ways that people type a turn's colours."""

COLOURS = {
    **dict.fromkeys("go2🟩🟧", "g"),
    **dict.fromkeys("y1🟨🟦", "y"),
    **dict.fromkeys("xb0.-_⬛⬜", "x"),
}
_PLAIN = str.maketrans(
    {"…": "...", "—": "--", "–": "--", **dict(zip("🟢🟠🟡🔵⚫⚪", "🟩🟩🟨🟨⬛⬛", strict=True))}
)


def untypeset(text: str) -> str:
    """Undo what a phone's keyboard does to dots and hyphens, and make circles squares."""
    return text.translate(_PLAIN)


def is_colours(token: str) -> bool:
    return bool(token) and all(character in COLOURS for character in token)


def resembles_colours(token: str) -> bool:
    """Whether a token is colours with a slip, or with one foreign sign such as w for white."""
    unknown = [character for character in token if character not in COLOURS]
    return len(unknown) * 2 < len(token) or (len(token) > 3 and len(set(unknown)) == 1)


def read_colours(token: str, length: int) -> str | None:
    """Return the token as `g`, `y` and `x` if it is `length` colour characters."""
    characters = untypeset(token).lower().replace("\ufe0f", "")
    if len(characters) == length and all(character in COLOURS for character in characters):
        return "".join(COLOURS[character] for character in characters)
    return None
