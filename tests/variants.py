"""Small variants for tests, and the files that some tests read."""

import json
import random
from pathlib import Path

import pytest

from bot.solver.variants.variant import Rules, Variant

CASES = Path(__file__).parent / "cases"
REFERENCE = Path(__file__).parents[2] / "shared" / "reference"
needs_reference = pytest.mark.skipif(
    not REFERENCE.is_dir(), reason="other people's word lists are not beside the checkout"
)


def cases(name):
    lines = (CASES / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def variant_of(answers, guesses=(), **rules):
    answers = answers if isinstance(answers, dict) else dict.fromkeys(answers, 1.0)
    rules = Rules("test", length=len(next(iter(answers))), **rules)
    return Variant.of(rules, answers, dict.fromkeys(guesses, 99.0))


def random_words(seed, count, length=5, letters="abcdef"):
    chance, words = random.Random(seed), {}
    while len(words) < count:
        words["".join(chance.choices(letters, k=length))] = None
    return list(words)
