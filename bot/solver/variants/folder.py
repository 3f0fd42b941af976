"""Reads, writes and removes a variant's folder."""

import json
import logging
import re
import shutil
import tempfile
import tomllib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from datetime import date
from pathlib import Path
from typing import Any

from bot.solver.decoding import decode
from bot.solver.pattern import normalise
from bot.solver.variants.variant import MAX_TURNS, UNFAMILIAR, Rules, Variant, VariantError
from bot.solver.variants.wordlist import LENGTHS, MAX_FILE_BYTES, WordList, read_word_list

_PACKAGE = Path(__file__).parents[2]
# A wheel holds the dictionaries inside the package; a checkout holds them beside it.
SHIPPED = (_PACKAGE if (_PACKAGE / "dictionaries").is_dir() else _PACKAGE.parent) / "dictionaries"

_VALID: Mapping[str, Callable[[Any], bool]] = {
    "summary": lambda value: isinstance(value, str),
    "length": lambda value: type(value) is int and value in LENGTHS,
    "turns": lambda value: type(value) is int and 1 <= value <= MAX_TURNS,
    "share_title": lambda value: isinstance(value, str),
    "first_puzzle": lambda value: type(value) is date,
    "finalists": lambda value: type(value) is list and all(type(word) is str for word in value),
    "rare_weight": lambda value: type(value) in (int, float) and 0 <= value < 1e100,
    "rare_below": lambda value: type(value) in (int, float) and 0 <= value < 1e100,
}

log = logging.getLogger(__name__)


def read_rules(folder: Path) -> Rules:
    path = folder / "variant.toml"
    with _reading(path):
        text = _text_of(path)
    try:
        values = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise VariantError(f"Cannot use {folder.name}/{path.name}: {error}.") from None
    for key, value in values.items():
        if key not in _VALID or not _VALID[key](value):
            raise VariantError(f"{folder.name}/{path.name} has an unusable “{key}”.")
    return Rules(name=folder.name, **values)


def read_variant(folder: Path) -> Variant:
    rules = read_rules(folder)
    answers, guesses, blocked = (
        _read_values(folder / f"{name}.txt", rules.length, default)
        for name, default in (("answers", 1.0), ("guesses", UNFAMILIAR), ("blocked", 0.0))
    )
    return Variant.of(rules, answers, guesses, blocked, folder)


def read_list_file(path: Path, length: int | None) -> WordList:
    with _reading(path):
        return read_word_list(_text_of(path), length)


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    """Raise any failure as a `VariantError`. Chat may show it, so it names no folder."""
    try:
        yield
    except (OSError, ValueError) as error:
        cause = (error.strerror if isinstance(error, OSError) else str(error)) or "unreadable"
        cause = re.sub("^(It|Line) ", lambda start: start[0].lower(), cause.rstrip("."))
        raise VariantError(f"Cannot use {path.name}: {cause}.") from None


def _text_of(path: Path) -> str:
    if path.is_relative_to(SHIPPED):  # known to be UTF-8, which spares start-up an import
        return path.read_text("utf-8")
    with path.open("rb") as file:
        content = file.read(MAX_FILE_BYTES + 1)
    if len(content) > MAX_FILE_BYTES:
        raise ValueError(f"it is larger than the limit of {MAX_FILE_BYTES // 2**20} MB")
    return decode(content)


def _read_values(path: Path, length: int, default: float) -> dict[str, float]:
    with _reading(path):
        text = _text_of(path) if path.exists() else ""
    if not text.strip():
        return {}
    # A list as this program writes it is read ten times faster, and GUESS on top is no heading.
    text = normalise(text).rstrip("\n") + "\n"
    if re.fullmatch(rf"(?:[^\W\d_]{{{length}}}(?:\t\d+(?:\.\d+)?(?:e-\d+)?)?\n)*+", text):
        rows = (line.partition("\t") for line in text.splitlines())
        return {word: float(value) if value else default for word, _, value in rows}
    found = read_list_file(path, length)
    for at, entry, reason in found.skipped[:5]:
        log.warning(
            "%s/%s, line %d: skipped %r, %s", path.parent.name, path.name, at, entry, reason
        )
    return {word: found.weights.get(word, default) for word in found.words}


def write_variant(
    folder: Path, rules: Rules, answers: Mapping[str, float], guesses: Mapping[str, float]
) -> None:
    """Build the folder aside and then move it in, so that no reader sees half a variant."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".", dir=folder.parent) as aside:
        draft = Path(aside) / "new"
        draft.mkdir()
        settings = {key: value for key, value in asdict(rules).items() if value and key in _VALID}
        files = {
            "variant.toml": [
                f"{key} = {json.dumps(value, ensure_ascii=False)}"
                for key, value in settings.items()
            ],
            "answers.txt": _lines(answers, 1.0),
            "guesses.txt": _lines(guesses, UNFAMILIAR),
        }
        for name, lines in files.items():
            (draft / name).write_bytes("".join(f"{line}\n" for line in lines).encode())
        if folder.exists():
            folder.rename(Path(aside) / "old")
        draft.rename(folder)


def _lines(values: Mapping[str, float], default: float) -> list[str]:
    return [word if value == default else f"{word}\t{value!r}" for word, value in values.items()]


def remove_variant(folder: Path) -> None:
    (folder / "variant.toml").unlink()  # first, so that the variant is gone all at once
    shutil.rmtree(folder)
