"""The ways that people type a turn's colours."""

COLOURS = {
    **dict.fromkeys("go2🟩🟧", "g"),
    **dict.fromkeys("y1🟨🟦", "y"),
    **dict.fromkeys("xb0.-_⬛⬜", "x"),
}


def untypeset(text: str) -> str:
    """Undo what a phone's keyboard does to dots and hyphens."""
    return text.replace("…", "...").replace("—", "--").replace("–", "--")


def read_colours(token: str, length: int) -> str | None:
    """Return the token as `g`, `y` and `x` if it is `length` colour characters."""
    characters = untypeset(token).lower().replace("\ufe0f", "")
    if len(characters) == length and all(character in COLOURS for character in characters):
        return "".join(COLOURS[character] for character in characters)
    return None
