"""Telling a player's guesses from the chat around a grid."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from bot.parsing.share_checks import is_win
from bot.parsing.share_grids import Row

# How far from a row, in characters, its guess can stand.
_REACH = 300

_LETTER = r"[^\W\d_]"
_WORD = re.compile(rf"{_LETTER}+(?:['’]{_LETTER}+)?")
_HIDDEN = re.compile(rf"(?:\|\||>!|`)[*_` ]{{0,4}}({_LETTER}+)[*_` ]{{0,4}}(?:\|\||!<|`)")
# Words that go with guesses without being guesses or chat.
_LABEL = re.compile(r"(?i)\b(?:words|guess|tries):|(?<=\d) ?(?:wl|left|words?(?: left)?)\b")
_LIST_OPENING = re.compile(r"(?:\A|[\n:|`]|>!)[\W\d_]*\Z")
_LIST_CLOSING = re.compile(r"[\W\d_]*?(?:\Z|[\n|`]|!<)")

# Real guesses that fit their colours are kept even when they are all on this list.
_CHAT = """
    about after again agree ahead almost alone already always argh awful barely been best
    better blank break brutal bruh cheers close closer could damn done early easy enough every
    final finally finish first fluke found funny games getting going gonna good gosh great guess
    guys haha hahah hahaha happy hard harder hello here hmmm hmmmm hooray later lmao lmfao lovely
    luck lucky maybe might missed nailed nasty nearly never nice night noooo nope nothing okay oops
    ooops other ouch pheww phew pretty puzzle quick quite really right rough round second shame
    should silly since solid solve solved sorry start still streak stuck stupid super sweet thank
    thanks that their there these thing think third this those three today took tough tricky ughhh
    very warmer weird well went what whew where which while whoa whoop whoops woohoo word wordle
    words worst would wowza wrong yahoo yayyy yeah yesss yikes
"""
_CHAT_WORDS = frozenset(_CHAT.split())


class Layout(IntEnum):
    """How strongly the way that some words are set out says that they are guesses."""

    IN_SENTENCE = 0
    PLAIN = 1
    LISTED = 2
    HIDDEN = 3


class Offer(NamedTuple):
    """One word for each row, which may or may not be the guesses."""

    words: list[str]
    layout: Layout


def find_guesses(text: str, grid: Sequence[Row], above: str) -> tuple[str, ...] | None:
    """Return the guesses written beside, below or above a grid, if every row has one."""
    rows = [row.colours for row in grid]
    unfitting = None
    for offer in _offers(text, grid, above):
        # Lower-casing a Turkish İ would add a character.
        words = tuple(word.replace("İ", "i").lower() for word in offer.words)
        misfits = _count_misfits(words, rows)
        if not _is_believable(words, offer.layout, misfits):
            continue
        if not misfits:
            return words
        unfitting = unfitting or words
    return unfitting


def _is_believable(words: Sequence[str], layout: Layout, misfits: int) -> bool:
    # One or two words can fit their colours by chance; three hardly can.
    if layout is Layout.HIDDEN or (not misfits and len(words) >= 3):
        return True
    if 2 * sum(word in _CHAT_WORDS for word in words) > len(words):
        return False
    if layout is Layout.PLAIN:
        return len(words) > 1 and 2 * misfits < len(words)
    return layout is Layout.LISTED


def _offers(text: str, grid: Sequence[Row], above: str) -> Iterator[Offer]:
    width = len(grid[0].colours)
    opening = _tidy(text[: grid[0].start][-_REACH:])
    closing = _tidy(text[grid[-1].end :][:_REACH])
    between = [text[one.end : other.start][:_REACH] for one, other in pairwise(grid)]
    if all(map(_WORD.search, between)):
        gaps = [_tidy(gap) for gap in between]
        yield from _beside([gap.split("\n") for gap in (*gaps, closing)], width, 0)
        yield from _beside([gap.split("\n")[::-1] for gap in (opening, *gaps)], width, -1)
    for block in (closing, opening, _tidy(above[-_REACH:])):
        yield from _in_block(block, width, len(grid))


def _tidy(text: str) -> str:
    return _LABEL.sub(":", unicodedata.normalize("NFC", text))


def _beside(gaps: Sequence[Sequence[str]], width: int, nearest: int) -> Iterator[Offer]:
    """Offer the word next to each row, given each row's gap as lines from the row outwards."""
    # A guess is on its row's line or the next, and the same holds for every row.
    distance = 0 if _WORD.search(gaps[0][0]) else 1
    words, layouts = [], []
    for lines in gaps:
        found = _word_in(lines[distance], width, nearest) if distance < len(lines) else None
        if found is None:
            return
        words.append(found[0])
        layouts.append(found[1])
    if len(words) == 1 and layouts[0] is not Layout.HIDDEN and not words[0].isupper():
        return
    # One word in another style than the rest is more likely a remark than a guess.
    styles = {
        (word.isupper(), layout is Layout.HIDDEN)
        for word, layout in zip(words, layouts, strict=True)
    }
    yield Offer(words, min(layouts) if len(styles) == 1 else min(*layouts, Layout.PLAIN))


def _word_in(note: str, width: int, nearest: int) -> tuple[str, Layout] | None:
    for word in _HIDDEN.findall(note):
        if len(word) == width:
            return word, Layout.HIDDEN
    words = _WORD.findall(note)
    if not words or not _is_guess(words[nearest], width):
        return None
    word = words[nearest]
    stands_out = len(words) == 1 or (word.isupper() and not note.isupper())
    return word, Layout.LISTED if stands_out else Layout.PLAIN


def _in_block(block: str, width: int, count: int) -> Iterator[Offer]:
    """Offer both ends of the first long enough series of words of the right length."""
    series = _first_series(block, width, count)
    if not series:
        return
    exact = len(series) == count
    for part in (series,) if exact else (series[:count], series[-count:]):
        layout = _block_layout(block, part)
        if count > 1 or (exact and layout is Layout.LISTED):
            yield Offer([word[0] for word in part], layout if exact else min(layout, Layout.PLAIN))


def _first_series(block: str, width: int, count: int) -> list[re.Match[str]]:
    series: list[re.Match[str]] = []
    for word in _WORD.finditer(block):
        if _is_guess(word[0], width):
            series.append(word)
        elif len(series) >= count:
            break
        else:
            series = []
    return series if len(series) >= count else []


def _block_layout(block: str, words: Sequence[re.Match[str]]) -> Layout:
    start, end = words[0].start(), words[-1].end()
    before = block[:start]
    if not (_LIST_OPENING.search(before[-12:]) and _LIST_CLOSING.match(block, end)):
        return Layout.IN_SENTENCE
    marked = block[start:end].isupper() or before.rstrip(" *_").endswith(("||", ">!", "`", ":"))
    parted = [block[one.end() : other.start()].strip(" ") for one, other in pairwise(words)]
    return Layout.LISTED if marked or (parted and all(parted)) else Layout.PLAIN


def _is_guess(word: str, width: int) -> bool:
    return len(word) == width and word.isalpha()


def _count_misfits(words: Sequence[str], rows: Sequence[str]) -> int:
    """Count the turns that cannot be from the same game as the last one."""
    last_word, last_row = words[-1], rows[-1]
    present = _present(last_word, last_row)
    # Only a win shows every letter of the answer.
    judged = None if is_win(last_row) else set(last_word)
    misfits = 0
    for word, row in zip(words[:-1], rows[:-1], strict=True):
        disputed = (present & set(word)) ^ _present(word, row)
        if judged is not None:
            disputed &= judged
        misfits += bool(disputed) or not _greens_agree(word, row, last_word, last_row)
    return misfits


def _present(word: str, row: str) -> set[str]:
    return {letter for letter, colour in zip(word, row, strict=False) if colour != "x"}


def _greens_agree(word: str, row: str, other_word: str, other_row: str) -> bool:
    for letter, colour, other, other_colour in zip(word, row, other_word, other_row, strict=False):
        if "g" in (colour, other_colour) and (letter == other) != (colour == other_colour):
            return False
    return True
