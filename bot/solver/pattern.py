"""The scoring rule, and colours as small integers."""

import unicodedata
from collections import Counter
from functools import cache

from bot.solver.spelling import USUAL

DIGITS = "xyg"


def normalise(word: str) -> str:
    """Spell a word of no known game plainly: lower case, accents composed, one sigma."""
    return USUAL.plain(word)


def is_letters(text: str) -> bool:
    """Whether the text is all letters; some scripts write a vowel as a combining mark."""
    return text.isalpha() or (
        text[:1].isalpha() and all(unicodedata.category(letter)[0] in "LM" for letter in text)
    )


def alphabetical(word: str) -> str:
    """A sort key that puts É beside E."""
    return word if word.isascii() else unicodedata.normalize("NFD", word)


def score(guess: str, answer: str) -> str:
    """Return the colours that `guess` gets: `g` green, `y` yellow, `x` grey.

    Greens are given first. Each copy of a letter that is left in the answer then turns one
    more copy in the guess yellow, from the left.
    """
    guess, answer = normalise(guess), normalise(answer)
    if len(guess) != len(answer):
        raise ValueError("The guess and the answer must have the same length.")
    pairs = list(zip(guess, answer, strict=True))
    unmatched = Counter(wanted for letter, wanted in pairs if letter != wanted)
    colours = ""
    for letter, wanted in pairs:
        if letter == wanted:
            colours += "g"
        elif unmatched[letter]:
            unmatched[letter] -= 1
            colours += "y"
        else:
            colours += "x"
    return colours


def encode(colours: str) -> int:
    """Colours as a base-3 number, the first column lowest."""
    return sum(DIGITS.index(colour) * 3**column for column, colour in enumerate(colours))


@cache
def decode(pattern: int, length: int) -> str:
    return "".join(DIGITS[pattern // 3**column % 3] for column in range(length))
