"""Puts back into a message's text the markup that Telegram turned into entities."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum

from telegram import MessageEntity

from bot.commands.table import CHAT_COMMANDS

_QUOTES = (MessageEntity.BLOCKQUOTE, MessageEntity.EXPANDABLE_BLOCKQUOTE)
_BLANKS: dict[str, str] = {
    MessageEntity.ITALIC: "__",
    MessageEntity.UNDERLINE: "__",
    MessageEntity.BOLD: "**",
}
_COLOURS = "[gyoxb012._-]"
_WORD_AND_COLOURS = re.compile(rf"(?:([^\W\d_]+)[\s=]+|^)({_COLOURS}*)\Z", re.IGNORECASE)
_COLOUR_RUN = re.compile(rf"{_COLOURS}*(?!\S)", re.IGNORECASE)
_LOOK_BACK = 40  # more than any word and its colours
_EATEN = len("____")
_TAKE_CLUES = "|".join(
    command.name
    for command in CHAT_COMMANDS
    if any(option.name == "clues" for option in command.options)
)
_CLUE_COMMAND = re.compile(rf"(?:/wordle\S*\s+)?/?(?:{_TAKE_CLUES})(?:@\w+)?\s", re.IGNORECASE)
_SHORT_TOKEN = re.compile(r"(?<!\S)(?<!-[ai] )(?:[^\W\d]|[.?*]){1,3}(?!\S)", re.IGNORECASE)


class _Order(IntEnum):
    """Which of the marks at one position comes first."""

    CLOSE_BLANKS = 0
    CLOSE_SPOILER = 1
    QUOTE = 2
    OPEN_SPOILER = 3
    OPEN_BLANKS = 4


_Mark = tuple[int, _Order, str]


def restore(text: str, entities: Sequence[MessageEntity], *, markup: bool, colours: bool) -> str:
    """Respell spoilers and quotes as on Discord (`markup`), and greys or blanks (`colours`)."""
    marks: list[_Mark] = []
    for entity in entities:
        start, end = _index(text, entity.offset), _index(text, entity.offset + entity.length)
        if markup and entity.type == MessageEntity.SPOILER:
            marks += [(start, _Order.OPEN_SPOILER, "||"), (end, _Order.CLOSE_SPOILER, "||")]
        elif markup and entity.type in _QUOTES:
            marks += _quote_marks(text, start, end)
        elif colours and (blanks := _BLANKS.get(entity.type)):
            lost_greys = blanks == "__" and _lost_underscores(text, start, end)
            if lost_greys or _lost_blanks(text, start, end):
                marks += [(start, _Order.OPEN_BLANKS, blanks), (end, _Order.CLOSE_BLANKS, blanks)]
    for position, _, mark in sorted(marks, reverse=True):
        text = text[:position] + mark + text[position:]
    return text


def _index(text: str, offset: int) -> int:
    """Turn an offset in UTF-16 units into an index."""
    units = text.encode("utf-16-le", "surrogatepass")[: 2 * offset]
    return len(units.decode("utf-16-le", "surrogatepass"))


def _quote_marks(text: str, start: int, end: int) -> Iterator[_Mark]:
    starts_a_line = start == 0 or text[start - 1] == "\n"
    yield start, _Order.QUOTE, "> " if starts_a_line else "\n> "
    for newline in re.finditer("\n", text[start : end - 1]):
        yield start + newline.end(), _Order.QUOTE, "> "


def _lost_blanks(text: str, start: int, end: int) -> bool:
    """Return whether the span starts and ends in clues too short for a word, as after `__a__`."""
    if not _CLUE_COMMAND.match(text):
        return False
    short = [token.span() for token in _SHORT_TOKEN.finditer(text)]
    return all(any(left <= edge <= right for left, right in short) for edge in (start, end))


def _lost_underscores(text: str, start: int, end: int) -> bool:
    """Return whether the span lies in colours that are four short, as after `__g__`."""
    before = _WORD_AND_COLOURS.search(text, max(0, start - _LOOK_BACK), start)
    rest = _COLOUR_RUN.match(text, start)
    if not before or not rest or rest.end() < end:
        return False
    word, length = before[1], len(before[2]) + len(rest[0])
    if word:
        return length + _EATEN == len(word)
    # Colours alone answer a question, and no word says how many there should be.
    return length == len(text) < _EATEN
