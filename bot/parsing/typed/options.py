"""Binds a command's arguments to its options, however a front end delivers them."""

import math
import re
from collections import deque
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.chat.command import Intent, Kind, Option, Place, Values
from bot.chat.reply import UserError
from bot.parsing.typed.clues import FLAGS
from bot.parsing.typed.colours import is_colours, read_colours, untypeset

ALIASES = {
    "colors": "colours",
    "contrast": "high-contrast",
    "hard-mode": "hard",
    "time-zone": "zone",
    "timezone": "zone",
    "title": "share-title",
    "tz": "zone",
    "turn-limit": "turns",
}
MIN_ABBREVIATION = 3  # letters of a choice
SWITCH_VALUES = {
    **dict.fromkeys(("yes", "on", "true", "1"), "yes"),
    **dict.fromkeys(("no", "off", "false", "0"), "no"),
}
# Unlike a pasted share, these hold no chat, in which "hard" would be just a remark.
_CLUE_OPTIONS = ("clues", "colours")
_QUOTED = r""""[^"]*"|[“„][^“”]*[”“]|'[^']*'|‘[^’]*’"""
_TOKEN = re.compile(rf"(\s*)((?:[\w—–-]+=)?(?:{_QUOTED})(?=\s|$)|\S+)")
_OPTION = re.compile(r"(--|[—–]|)([a-z][a-z_-]*)(?:([=:])(.*))?", re.IGNORECASE | re.DOTALL)


class _Token(NamedTuple):
    gap: str  # the white space before it, kept because a pasted grid needs its line ends
    text: str


def bind(options: Sequence[Option], arguments: str | Sequence[str] | Mapping[str, str]) -> Values:
    """Read a typed line, a shell's words, or values by name."""
    binder = _Binder(options)
    if isinstance(arguments, str):
        binder.read(_tokens(arguments.strip()))
    elif isinstance(arguments, Mapping):
        for name, value in arguments.items():
            option = binder.options.get(name)
            if option is None:
                raise binder.unknown(name)
            if option.place is Place.REST:
                binder.read(_tokens(value.strip()), only_rest=True)
            elif value.strip():
                binder.add(option, value)
    else:
        binder.read([_Token(" ", word) for word in arguments if word.strip()])
    return Values(binder.given)


def complete(options: Sequence[Option], intent: Intent, answer: str) -> Values:
    """Return the intent's values together with those in the answer to its question."""
    binder = _Binder(options)
    binder.given = {name: list(values) for name, values in intent.values.given.items()}
    binder.rest = binder.options.get(intent.awaits, binder.rest)
    binder.read(_tokens(answer.strip()), only_rest=bool(intent.awaits))
    return Values(binder.given)


def split_words(text: str) -> list[str]:
    """Split a line as `bind` does. Each word keeps the white space before it."""
    return ["".join(token) for token in _tokens(text)]


def count_leading(words: Sequence[str], options: Sequence[Option]) -> int:
    """Count the words that are options, with their values, and stand before anything else."""
    waiting = deque(_Token(" ", word.strip()) for word in words)
    known = {option.name: option for option in options}
    while waiting:
        left = len(waiting)
        found = _OPTION.fullmatch(_take(waiting, known).text)
        dashes, typed, sign, value = found.groups() if found else ("", "", "", "")
        option = known.get(_option_name(typed))
        is_turn = not dashes and len(typed) > 3 and read_colours(value or "", len(typed))
        if is_turn or not (dashes or (option and sign and value)):
            return len(words) - left
        takes_value = option and (option.kind is not Kind.SWITCH or _is_switch_value(waiting))
        if takes_value and waiting and not value:
            waiting.popleft()
    return len(words)


def _option_name(typed: str) -> str:
    name = typed.lower().replace("_", "-")
    return ALIASES.get(name, name)


def _take(waiting: deque[_Token], options: Mapping[str, Option]) -> _Token:
    """Take the next token, with an option's `=` and value joined to it across any spaces."""
    gap, text = waiting.popleft()
    if _option_name(text.lstrip("-—–").removesuffix("=")) in options:
        if waiting and waiting[0].text.startswith("="):
            text += waiting.popleft().text
        if waiting and text.endswith("=") and waiting[0].text.removeprefix("--") not in options:
            text += waiting.popleft().text
    return _Token(gap, text)


def _is_switch_value(waiting: deque[_Token]) -> bool:
    """Return whether a yes or no comes next. FALSE is a guess when colours follow it."""
    following = waiting[0].text if waiting else ""
    is_turn = len(waiting) > 1 and read_colours(waiting[1].text, len(following))
    return following.isalpha() and following.lower() in SWITCH_VALUES and not is_turn


def _tokens(text: str) -> list[_Token]:
    return [_Token(*found) for found in _TOKEN.findall(text)]


def _unquote(text: str) -> str:
    return text[1:-1] if re.fullmatch(_QUOTED, text) else text


class _Binder:
    def __init__(self, options: Sequence[Option]) -> None:
        self.options = {option.name: option for option in options}
        self.given: dict[str, list[str]] = {}
        self.rest = next((option for option in options if option.place is Place.REST), None)

    def read(self, tokens: Sequence[_Token], only_rest: bool = False) -> None:
        waiting, bare = deque(tokens), deque[_Token]()
        while waiting:
            token = _take(waiting, self.options)
            if self.rest and waiting and token.text.lower() in FLAGS:
                bare += token, waiting.popleft()  # a pattern such as `--ing` is no option
            elif token.text.lower() == "hard" and self._is_hard_mode(tokens):
                self._read_option("--hard", waiting)
            elif not self._read_option(token.text, waiting, leads=not bare):
                bare.append(token)
        for option in () if only_rest else self.options.values():
            while (
                bare
                and option.place is Place.NEXT
                and (option.repeats or option.name not in self.given)
            ):
                self.add(option, _unquote(bare.popleft().text))
        if bare and self.rest:
            earlier = self.given.pop(self.rest.name, [])
            self.add(self.rest, " ".join([*earlier, "".join(map("".join, bare))]))
        elif bare:
            raise self.unknown(bare[0].text)

    def _is_hard_mode(self, tokens: Sequence[_Token]) -> bool:
        """Return whether a bare `hard` among clues cannot be a guess in a four-letter game."""
        if not (self.rest and self.rest.name in _CLUE_OPTIONS and "hard" in self.options):
            return False
        earlier = (text for value in self.given.get("word", ()) for text in value.split())
        texts = (*earlier, *(token.text for token in tokens))
        ends = (untypeset(text.rpartition("=")[2]).lower() for text in texts)
        widths = [len(end) for end in ends if is_colours(end)]
        if 4 in widths or widths.count(1) == 4:
            return False
        # With no colours at all, `guess hard` asks for that word's tiles.
        return bool(widths) or "word" not in self.options

    def _read_option(self, text: str, waiting: deque[_Token], leads: bool = False) -> bool:
        """Take the token, and perhaps the next, if it names an option."""
        found = _OPTION.fullmatch(text)
        if not found:
            return False
        dashes, typed, sign, value = found.groups()
        name = _option_name(typed)
        option = self.options.get(name)
        # WORDS is a guess as well as an option, and `--g-y` is colours.
        is_turn = not dashes and len(typed) > 3 and read_colours(value or "", len(typed))
        is_marked = dashes or sign == "=" or (sign and value)
        if self.rest and self.rest.private and (is_turn or not is_marked):
            return False
        if self.rest and not (is_marked or (leads and waiting)):
            return False
        if option is None:
            negated = self.options.get(name.removeprefix("no-"))
            if negated and negated.kind is Kind.SWITCH and not sign:
                self.add(negated, "no")
                return True
            is_pattern = "clues" in self.options and len(text) <= len("--ing")
            if dashes == "--" and not (is_pattern or _may_be_colours(text)):
                raise self.unknown(text)
            return False
        if not value:
            value = self._next_value(option, waiting)
        while option.spaced and waiting and not self._names_option(waiting[0].text):
            value += "".join(waiting.popleft())
        self.add(option, _unquote(value))
        return True

    def _names_option(self, text: str) -> bool:
        found = _OPTION.fullmatch(text)
        return bool(
            found and (found[1] == "--" or found[3] or _option_name(found[2]) in self.options)
        )

    def _next_value(self, option: Option, waiting: deque[_Token]) -> str:
        following = waiting[0].text if waiting else ""
        if option.kind is Kind.SWITCH:
            return waiting.popleft().text if _is_switch_value(waiting) else "yes"
        if not following or (following[2:].lower() in self.options and following[:2] == "--"):
            raise UserError(f"{option.name} needs a value: {option.summary}.")
        return waiting.popleft().text

    def add(self, option: Option, text: str) -> None:
        earlier = self.given.get(option.name, []) if option.repeats else []
        self.given[option.name] = [*earlier, _checked(option, text.strip())]

    def unknown(self, text: str) -> UserError:
        if not self.options:
            return UserError("This command takes no options.", typed=text)
        return UserError(
            f"That is not an option here. The options are {', '.join(self.options)}.", typed=text
        )


def _may_be_colours(text: str) -> bool:
    """Return whether text such as `--g-z` is mistyped colours, and not a mistyped option."""
    return len(text) <= 8 and sum(not read_colours(character, 1) for character in text) <= 1


def _checked(option: Option, text: str) -> str:
    if option.kind is Kind.SWITCH:
        if text.lower() not in SWITCH_VALUES:
            raise UserError(f"{option.name} must be yes or no.", typed=text)
        return SWITCH_VALUES[text.lower()]
    if option.kind in (Kind.INTEGER, Kind.NUMBER):
        return _checked_number(option, text)
    if option.choices:
        return _choice(option, text)
    return text.lower() if option.kind is Kind.VARIANT else text


def _choice(option: Option, text: str) -> str:
    """Return the choice that the text spells, or the only one that it begins, as "Sun" does."""
    if (typed := text.lower()) in option.choices:
        return typed
    begun = [choice for choice in option.choices if choice.startswith(typed)]
    if len(begun) != 1 or len(typed) < MIN_ABBREVIATION:
        raise UserError(f"{option.name} must be one of {', '.join(option.choices)}.", typed=text)
    return begun[0]


def _checked_number(option: Option, text: str) -> str:
    whole = option.kind is Kind.INTEGER
    low, high = option.bounds or (0, 10**9)
    try:
        number = int(text) if whole else float(text.replace(",", "."))
    except ValueError:
        number = math.nan
    if not low <= number <= high:
        kind = "whole number" if whole else "number"
        raise UserError(f"{option.name} must be a {kind} from {low:,} to {high:,}.", typed=text)
    return str(number)
