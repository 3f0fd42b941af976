"""Binds a command's arguments to its options, however a front end delivers them."""

import math
import re
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.chat import Kind, Option, Place, UserError
from bot.parsing.colours import read_colours

ALIASES = {"colors": "colours", "contrast": "high-contrast", "hard-mode": "hard"}
SWITCH_VALUES = {
    **dict.fromkeys(("yes", "on", "true", "1"), "yes"),
    **dict.fromkeys(("no", "off", "false", "0"), "no"),
}
_QUOTED = r""""[^"]*"|[“„][^“”]*[”“]|'[^']*'|‘[^’]*’"""
_TOKEN = re.compile(rf"(\s*)((?:[\w—–-]+=)?(?:{_QUOTED})(?=\s|$)|\S+)")
_OPTION = re.compile(r"(--|[—–]|)([a-z][a-z_-]*)(?:([=:])(.*))?", re.IGNORECASE | re.DOTALL)


class _Token(NamedTuple):
    gap: str  # the white space before it, kept because a pasted grid needs its line ends
    text: str


@dataclass(frozen=True)
class Values:
    """Checked values by option name."""

    given: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def __contains__(self, name: str) -> bool:
        return name in self.given

    def all(self, name: str) -> Sequence[str]:
        return self.given.get(name, ())

    def text(self, name: str, default: str = "") -> str:
        return self.given[name][-1] if name in self else default

    def switch(self, name: str, default: bool = False) -> bool:
        return self.text(name) == "yes" if name in self else default

    def integer(self, name: str, default: int = 0) -> int:
        return int(self.text(name)) if name in self else default

    def number(self, name: str, default: float = 0.0) -> float:
        return float(self.text(name)) if name in self else default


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


def _tokens(text: str) -> list[_Token]:
    return [_Token(*found) for found in _TOKEN.findall(text)]


def _unquote(text: str) -> str:
    return text[1:-1] if re.fullmatch(_QUOTED, text) else text


class _Binder:
    def __init__(self, options: Sequence[Option]) -> None:
        self.options = {option.name: option for option in options}
        self.given: dict[str, list[str]] = {}
        self._rest = next((option for option in options if option.place is Place.REST), None)

    def read(self, tokens: Sequence[_Token], only_rest: bool = False) -> None:
        waiting, bare = deque(tokens), deque[_Token]()
        while waiting:
            token = waiting.popleft()
            if not self._read_option(token.text, waiting):
                bare.append(token)
        for option in () if only_rest else self.options.values():
            if bare and option.place is Place.NEXT and option.name not in self.given:
                self.add(option, _unquote(bare.popleft().text))
        if bare and self._rest:
            earlier = self.given.pop(self._rest.name, [])
            self.add(self._rest, " ".join([*earlier, "".join(map("".join, bare))]))
        elif bare:
            raise self.unknown(bare[0].text)

    def _read_option(self, text: str, waiting: deque[_Token]) -> bool:
        """Take the token, and perhaps the next, if it names an option."""
        found = _OPTION.fullmatch(text)
        if not found:
            return False
        dashes, typed, sign, value = found.groups()
        name = typed.lower().replace("_", "-")
        option = self.options.get(ALIASES.get(name, name))
        # WORDS is a guess as well as an option, and `--g-y` is colours.
        is_turn = not dashes and len(name) > 3 and read_colours(value or "", len(name))
        if self._rest and (is_turn or not (dashes or sign == "=" or (sign and value))):
            return False
        if option is None:
            negated = self.options.get(name.removeprefix("no-"))
            if negated and negated.kind is Kind.SWITCH and not sign:
                self.add(negated, "no")
                return True
            if dashes == "--" and not _may_be_colours(text):
                raise self.unknown(text)
            return False
        if not value:
            value = self._next_value(option, waiting)
        self.add(option, _unquote(value))
        return True

    def _next_value(self, option: Option, waiting: deque[_Token]) -> str:
        following = waiting[0].text if waiting else ""
        if option.kind is Kind.SWITCH:
            is_turn = len(waiting) > 1 and read_colours(waiting[1].text, len(following))
            is_value = following.isalpha() and following.lower() in SWITCH_VALUES and not is_turn
            return waiting.popleft().text if is_value else "yes"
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
    """`--g-z` deserves the error about colours, and `--tpo` the one about options."""
    return len(text) <= 8 and sum(not read_colours(character, 1) for character in text) <= 1


def _checked(option: Option, text: str) -> str:
    if option.kind is Kind.SWITCH:
        if text.lower() not in SWITCH_VALUES:
            raise UserError(f"{option.name} must be yes or no.", typed=text)
        return SWITCH_VALUES[text.lower()]
    if option.kind in (Kind.INTEGER, Kind.NUMBER):
        return _checked_number(option, text)
    if option.choices and text.lower() not in option.choices:
        raise UserError(f"{option.name} must be one of {', '.join(option.choices)}.", typed=text)
    return text.lower() if option.choices or option.kind is Kind.VARIANT else text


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
