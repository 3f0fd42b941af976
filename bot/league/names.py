"""Players' names, made fit for a line on a phone."""

import unicodedata
from collections import Counter
from collections.abc import Mapping

LONGEST = 20
MAX_MARKS = 3  # on one letter; more would spill over the lines around it
_JOINERS = "\u200c\u200d"
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # letters and symbols that show nothing
_ISOLATE, _END_ISOLATE, _LEFT_TO_RIGHT = "\u2068", "\u2069", "\u200e"


def shown_names(names: Mapping[str, str]) -> dict[str, str]:
    """By player. Namesakes and the nameless get the end of their id."""
    short = {player: shortened(name) for player, name in names.items()}
    counts = Counter(short.values())
    return {
        player: isolated(name)
        if name and counts[name] == 1
        else f"{isolated(name) or 'Player'} #{player.partition(':')[2][-4:]}"
        for player, name in short.items()
    }


def shortened(name: str) -> str:
    letters: list[str] = []  # each with its marks, so that a cut never splits an emoji
    for character in " ".join(name.split()):
        category = unicodedata.category(character)
        if character in _BLANKS or (category in ("Cc", "Cf") and character not in _JOINERS):
            continue
        if category[0] == "M":
            if (
                letters
                and sum(unicodedata.category(it)[0] == "M" for it in letters[-1]) < MAX_MARKS
            ):
                letters[-1] += character
        elif letters and _continues(letters[-1], character):
            letters[-1] += character
        elif character not in _JOINERS:
            letters.append(character)
    kept = letters if len(letters) <= LONGEST else [*letters[: LONGEST - 1], "…"]
    return "".join(kept).strip()


def _continues(letter: str, character: str) -> bool:
    is_skin_tone = "\U0001f3fb" <= character <= "\U0001f3ff"
    is_flag = len(letter) == 1 and all("🇦" <= it <= "🇿" for it in (letter, character))
    return is_skin_tone or is_flag or character in _JOINERS or letter[-1] == "\u200d"


def isolated(name: str) -> str:
    """Keep a right-to-left name from reversing the numbers beside it."""
    if any(unicodedata.bidirectional(character) in ("R", "AL") for character in name):
        return f"{_LEFT_TO_RIGHT}{_ISOLATE}{name}{_END_ISOLATE}{_LEFT_TO_RIGHT}"
    return name


def folded(name: str) -> str:
    """A name in the one spelling under which entries are kept and linked."""
    unseen = ("Cc", "Cf", "Cs")
    letters = " ".join(name.split())
    plain = "".join(
        it for it in letters if unicodedata.category(it) not in unseen or it in _JOINERS
    )
    return "@" + " ".join(unicodedata.normalize("NFKC", plain).casefold().lstrip("@ ").split())
