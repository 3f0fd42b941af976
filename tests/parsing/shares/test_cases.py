"""Every recorded case is read as its label says."""

import json
from dataclasses import asdict
from pathlib import Path

import pytest

from bot.parsing.shares import ShareFormat, read_shares

FORMATS = (ShareFormat("wordle", "Wordle", 5, 6), ShareFormat("scholardle", "Scholardle", 6, 6))
CASE_FILES = [Path(__file__).parents[2] / "cases" / name for name in ("shares.jsonl", "talk.jsonl")]
CASES = [json.loads(line) for file in CASE_FILES for line in file.read_bytes().splitlines()]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\u2028"], ids=ascii)
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_case(case, line_end):
    reading = read_shares(case["text"].replace("\n", line_end), FORMATS)
    assert json.loads(json.dumps([asdict(share) for share in reading.shares])) == case["expect"]
    assert [problem.code for problem in reading.problems] == (
        [case["error"]] if "error" in case else []
    )
