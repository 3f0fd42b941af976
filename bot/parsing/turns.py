"""Pairs words with their colours, whether typed side by side or pasted as two blocks."""

import re
from collections import deque
from collections.abc import Sequence

from bot.chat import Usage, UserError
from bot.parsing.colours import COLOURS, read_colours, untypeset
from bot.parsing.shares import ShareFormat, without_headers
from bot.parsing.squares import normalise as normalise_squares
from bot.solver.clues import Turn
from bot.solver.pattern import is_letters, normalise
from bot.solver.variant import Variant

EXAMPLE_WORDS = {4: "tale", 5: "crane", 6: "planet", 7: "painter", 8: "reaction"}
_SQUARES = re.compile("[🟩🟨⬛](?:[ ]*[🟩🟨⬛])*")
# Spoiler bars, code marks, quotes and list punctuation are never part of a clue.
_DECORATION = re.compile(r"""\|\||>!|!<|[`*"“”'‘’,;→]|->|=>""")


def example_turn(length: int) -> Turn:
    return Turn(EXAMPLE_WORDS[length], "xy" + "x" * (length - 3) + "g")


def example_guess(length: int) -> Usage:
    word, colours = example_turn(length)
    return Usage("guess", {"word": word, "colours": colours})


def split_tokens(text: str, length: int, formats: Sequence[ShareFormat] = ()) -> list[str]:
    """Split lower-cased clues, with each row of squares as one token and no share header."""

    def rows(found: re.Match[str]) -> str:
        before = found.string[found.start() - 1 : found.start()]
        after = found.string[found.end() : found.end() + 1]
        runs = found[0].split()
        if all(len(run) == 1 for run in runs):
            runs = ["".join(runs)]
        if len(runs[0]) < length and (before in COLOURS or after in COLOURS):
            return found[0]  # squares mixed with typed colours
        return f" {' '.join(row for run in runs for row in _cut(run, length))} "

    text = without_headers(normalise_squares(text), formats)
    text = _SQUARES.sub(rows, _DECORATION.sub(" ", normalise(untypeset(text))))
    return re.sub(r" *= *", "=", " ".join(text.split())).split()


def _cut(run: str, length: int) -> list[str]:
    """Rows that were glued together; a run of the wrong length stays whole, to be reported."""
    return [run] if len(run) % length else re.findall("." * length, run)


class TurnReader:
    """Takes tokens one at a time; the nth word goes with the nth colours."""

    def __init__(self, variant: Variant, high_contrast: bool) -> None:
        self._variant = variant
        self._high_contrast = high_contrast
        self._example = example_guess(variant.length)
        self.turns: list[Turn] = []
        self.words: deque[str] = deque()  # still without colours
        self._rows: deque[str] = deque()  # still without a word

    def add(self, token: str) -> None:
        word, sign, colours = token.partition("=")
        if sign:
            self.turns.append(Turn(self.word(word), self.colours(colours)))
            return
        if self._is_colours(token):
            self._rows.append(self.colours(token))
        else:
            self.words.append(self.word(token))
        if self.words and self._rows:
            self.turns.append(Turn(self.words.popleft(), self._rows.popleft()))

    def finish(self) -> tuple[Turn, ...]:
        if self.words or self._rows:
            words, rows = len(self.turns) + len(self.words), len(self.turns) + len(self._rows)
            if self.words and not self.turns and words == 1:
                problem = f"{self.words[0].upper()} needs its colours."
            else:
                problem = (
                    f"I read {words} word{'s' * (words != 1)} and {rows} row{'s' * (rows != 1)} "
                    "of colours. Each word needs one row."
                )
            raise UserError(problem, example=self._example)
        return tuple(self.turns)

    def _is_colours(self, token: str) -> bool:
        """Whether the token is meant as colours, even if mistyped."""
        known = sum(character in COLOURS for character in token)
        if not self.words:
            return not is_letters(token) and known * 2 > len(token)
        if known == len(token):
            return True
        return token not in self._variant.index and (known * 2 > len(token) or not token.isalpha())

    def word(self, token: str) -> str:
        variant = self._variant
        if not is_letters(token):
            raise UserError("That is not a word or a clue.", typed=token, example=self._example)
        if len(token) != variant.length:
            raise UserError(
                f"That has {len(token)} letter{'s' * (len(token) != 1)}, "
                f"but {variant.name} words have {variant.length}.",
                typed=token,
                example=self._example,
            )
        for letter in token:
            # A small list may lack a plain letter that its game accepts.
            if letter not in variant.alphabet and not letter.isascii():
                raise UserError(f"No {variant.name} word has the letter {letter}.", typed=token)
        return token

    def colours(self, token: str) -> str:
        if unknown := [character for character in token if character not in COLOURS]:
            raise UserError(
                f"“{unknown[0]}” is not a colour. Use g for green, y for yellow and x for grey.",
                typed=token,
                example=self._example,
            )
        if self._high_contrast and "b" in token:
            raise UserError(
                "With high contrast on, b is ambiguous: blue or black? "
                "Use o for orange, y for blue and x for grey.",
                typed=token,
                example=self._example,
            )
        colours = read_colours(token, self._variant.length)
        if colours is None:
            raise UserError(
                f"That is {len(token)} colour{'s' * (len(token) != 1)}, "
                f"but the word has {self._variant.length} letters.",
                typed=token,
                example=self._example,
            )
        return colours


def looks_like_turns(text: str) -> bool:
    """Whether a message starts with a word and then something meant as its colours."""
    plain = _DECORATION.sub(" ", untypeset(normalise_squares(text[:100])))
    tokens = re.split(r"[\s=]+", normalise(plain).strip(), maxsplit=2)
    if len(tokens) < 2 or not is_letters(tokens[0]) or not 4 <= len(tokens[0]) <= 8:
        return False
    known = sum(character in COLOURS for character in tokens[1])
    return known >= 4 and len(tokens[1]) - known <= 1
