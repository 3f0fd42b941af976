"""Every spelling of a grid becomes the same text."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.parsing.squares import colours_of, normalise

TILES = ":hgrey::oyellow::ugrey::sgreen::egrey:"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a\r\nb\rc\u2028d\u2029e\x85f", "a\nb\nc\nd\ne\nf"),
        ("1\u00a0234\u202f5\u20096\t7", "1 234 5 6 7"),
        ("\u200e\u2066⬛\ufe0f\u200b⬜\ufe0e\u2069\ufeff", "⬛⬛"),
        ("🟧🟦⬜", "🟩🟨⬛"),
        (":large_green_square::large_yellow_square::black_large_square:", "🟩🟨⬛"),
        (":orange_square::blue_square::white_large_square:", "🟩🟨⬛"),
        (TILES, "⬛🟨⬛🟩⬛ HOUSE"),
        (TILES.replace("::", ": :"), "⬛🟨⬛🟩⬛ HOUSE"),
        (TILES * 2, "⬛🟨⬛🟩⬛ HOUSE ⬛🟨⬛🟩⬛ HOUSE"),
        ("<:hgrey:1><:oyellow:22><:ugrey:3><:sgreen:4><:egrey:5>", "⬛🟨⬛🟩⬛ HOUSE"),
    ],
)
def test_spellings(text, expected):
    assert normalise(text) == expected


@pytest.mark.parametrize("text", ["", "Café  at 12:30 :smile: ||x|| 🟪", ":agreen:", "… — ١٢"])
def test_other_text_is_left_alone(text):
    assert normalise(text) == text


@settings(derandomize=True, deadline=None, max_examples=50, database=None)
@given(st.lists(st.sampled_from([*"\r\n\u200b\u00a0⬜🟧 a:", TILES, ":green_square:"])))
def test_normalising_twice_changes_nothing(pieces):
    once = normalise("".join(pieces))
    assert normalise(once) == once


def test_colours():
    assert colours_of("🟩🟨⬛⬛🟩") == "gyxxg"
