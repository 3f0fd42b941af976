"""The clue grammar of `find` and `suggest`."""

import re
from collections import Counter
from collections.abc import Sequence

from bot.chat.reply import Usage, UserError
from bot.parsing.typed.colours import read_colours
from bot.parsing.typed.turns import TurnReader
from bot.solver.clues import Clues, Placed
from bot.solver.pattern import is_letters
from bot.solver.variants.variant import Variant

MAX_CLUES = 100
FLAGS = ("-a", "-i", "-e", "-m")
BLANKS = "._?-"
EXAMPLE = Usage("find", {"clues": "contains=b not=plum 1=r"})
_KEY = re.compile(r"contains|not|(not)?(\d{1,3})")


def read_clues(tokens: Sequence[str], variant: Variant, high_contrast: bool = False) -> Clues:
    """Read turns and letter clues from the tokens that `split_tokens` made."""
    if len(tokens) > 2 * MAX_CLUES:
        raise UserError(f"That is too many clues; the limit is {MAX_CLUES}.")
    turns, letters = [], _LetterReader(variant.length)
    remaining = iter(tokens)
    for token in remaining:
        key, sign, value = token.partition("=")
        if key in FLAGS:
            letters.add(key, value or next(remaining, ""))
        elif sign and _KEY.fullmatch(key):
            letters.add(key, value)
        elif sign and not (len(key) == variant.length or read_colours(value, len(key))):
            raise UserError(
                "That is not a clue or an option. Clues are turns, 1=, not1=, contains=, not=, "
                "-a, -i, -e and -m.",
                typed=token,
                example=EXAMPLE,
            )
        else:
            turns.append(token)
    return Clues(
        TurnReader(variant, high_contrast).turns(turns),
        frozenset(letters.placed | letters.pattern),
        letters.at_least,
        frozenset(letters.no_more),
        tuple(letters.unlike),
    )


class _LetterReader:
    def __init__(self, length: int) -> None:
        self._length = length
        self.placed: set[Placed] = set()
        self.pattern: frozenset[Placed] = frozenset()
        self.at_least: Counter[str] = Counter()
        self.no_more: set[str] = set()
        self.unlike: list[frozenset[Placed]] = []

    def add(self, key: str, value: str) -> None:
        if key == "-e":
            self.pattern = self._pattern(key, value)
        elif key == "-m":
            # A pattern of dots alone says nothing, rather than ruling out every word.
            self.unlike += filter(None, [self._pattern(key, value)])
        elif not is_letters(value):
            raise UserError(f"{key} needs letters.", typed=value, example=EXAMPLE)
        elif key == "contains":
            self.at_least |= Counter(value)
        elif key == "-a":
            self.at_least |= Counter(set(value))
        elif key in ("not", "-i"):
            self.no_more |= set(value)
        else:
            self._add_column(key, value)

    def _add_column(self, key: str, letters: str) -> None:
        column = int(key.removeprefix("not")) - 1
        if not 0 <= column < self._length:
            raise UserError(f"Columns run from 1 to {self._length}.", typed=f"{key}={letters}")
        if key.startswith("not"):
            self.unlike += [frozenset({(column, letter)}) for letter in set(letters)]
        elif len(letters) == 1:
            self.placed.add((column, letters))
        else:
            raise UserError("A column holds one letter.", typed=f"{key}={letters}", example=EXAMPLE)

    def _pattern(self, key: str, text: str) -> frozenset[Placed]:
        placed = {column: letter for column, letter in enumerate(text) if letter not in BLANKS}
        if len(text) != self._length or not is_letters("a" + "".join(placed.values())):
            raise UserError(
                f"{key} needs a pattern of {self._length} letters or dots.",
                typed=text,
                example=Usage("find", {"clues": f"{key} {'..a'.ljust(self._length, '.')}"}),
            )
        return frozenset(placed.items())
