"""What the keys of `variant.toml` may hold."""

import re
from collections.abc import Callable, Mapping
from datetime import date
from typing import Any

from bot.solver.variants.scoring import MAX_SCORE
from bot.solver.variants.variant import (
    LENGTHS,
    MAX_BOARDS,
    MAX_TURNS,
    MIXED_ROWS,
    SUM,
    Rules,
    keyword_of,
)

MAX_TEXTS, MAX_TEXT_LENGTH = 10, 200
_PUZZLE_FIELDS = (["{puzzle}"], ["{day}", "{month}", "{year}"])


def _are_texts(value: object) -> bool:
    return (
        type(value) is list
        and len(value) <= MAX_TEXTS
        and all(
            type(text) is str and text.strip() and len(text) <= MAX_TEXT_LENGTH for text in value
        )
    )


def _are_marks(value: object) -> bool:
    return type(value) is dict and all(
        mark.strip() and (worth == "X" or (type(worth) is int and 0 <= worth <= MAX_SCORE))
        for mark, worth in value.items()
    )


VALID: Mapping[str, Callable[[Any], bool]] = {
    "summary": lambda value: isinstance(value, str),
    "length": lambda value: type(value) is int and value in LENGTHS,
    "turns": lambda value: type(value) is int and 1 <= value <= MAX_TURNS,
    "share_title": lambda value: isinstance(value, str),
    "first_puzzle": lambda value: type(value) is date,
    "finalists": lambda value: type(value) is list and all(type(word) is str for word in value),
    "rare_weight": lambda value: type(value) in (int, float) and 0 <= value < 1e100,
    "rare_below": lambda value: type(value) in (int, float) and 0 <= value < 1e100,
    "unofficial_list": lambda value: type(value) is bool,
    "fold_accents": lambda value: type(value) is bool,
    "fold_letters": lambda value: type(value) is dict and {*map(type, value.values())} <= {str},
    "dotless_i": lambda value: type(value) is bool,
    "boards": lambda value: type(value) is int and 1 <= value <= MAX_BOARDS,
    "words_from": lambda value: type(value) is str and bool(re.fullmatch(r"[\w-]+", value)),
    "other_titles": _are_texts,
    "loss_marks": _are_texts,
    "share_formats": _are_texts,
    "grid_marks": _are_marks,
    "grid_width": lambda value: type(value) is int and 1 <= value <= 20,
    "grid_score": lambda value: value in (SUM, MIXED_ROWS),
    "unit": lambda value: type(value) is str and value.isalpha() and value.islower(),
    "worst_score": lambda value: type(value) is int and 1 <= value < MAX_SCORE,
    "counts_at_most": lambda value: type(value) is int and 2 <= value < MAX_SCORE,
}


def mistake_in(rules: Rules) -> str | None:
    """Return why keys that are each valid do not make a game together, if they do not."""
    if rules.boards > rules.turns:
        return "it has more boards than turns"
    if not (rules.has_words or rules.unit):
        return "it has no answers.txt, so it needs share_formats and a unit"
    if rules.worst_score and rules.counts_at_most:
        return "give worst_score or counts_at_most, not both"
    if rules.grid_marks and not (rules.grid_width and rules.share_formats):
        return "grid_marks needs grid_width and share_formats"
    if rules.is_dated and not rules.first_puzzle:
        return "a share with a date needs first_puzzle, which may be any day before the first game"
    for template in rules.share_formats:
        if mistake := _mistake_in_template(template, bool(rules.grid_marks)):
            return f"the share format “{template}” {mistake}"
    return None


def _mistake_in_template(template: str, has_grid: bool) -> str | None:
    required = re.sub(r"\[[^][{}]+\]", "", template)
    if "[" in required or "]" in required:
        return "needs its [ ] in pairs, with only text between them"
    if template.lstrip().startswith(("[", "{", "...")) or len(keyword_of(template)) < 2:
        return "must begin with the share's own text, and hold a word of it"
    fields = sorted(re.findall(r"\{[^}]*\}?", template))
    scores = [field for field in fields if field in ("{score}", "{time}")]
    if [field for field in fields if field not in scores] not in _PUZZLE_FIELDS:
        return "needs {puzzle}, or else {day}, {month} and {year}, and no unknown field"
    if len(scores) + has_grid != 1:
        return "needs its score from one of {score}, {time} and grid_marks"
    return None
