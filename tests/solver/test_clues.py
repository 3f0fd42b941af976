import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.solver import load_variant, score
from bot.solver.clues import Clues, Turn, find_conflict
from tests.variants import random_words, variant_of

WORDS = random_words(1, 200, letters="abcde")
VARIANT = variant_of(WORDS)
some_words = st.lists(st.sampled_from(WORDS), min_size=1, max_size=3)


def having(mask, variant=VARIANT):
    return {word for word, kept in zip(variant.words, mask, strict=True) if kept}


@given(some_words, st.sampled_from(WORDS))
def test_the_words_that_fit_are_those_that_give_the_same_colours(guesses, answer):
    turns = tuple(Turn(word, score(word, answer)) for word in guesses)
    plain = {
        word for word in WORDS if all(score(guess, word) == colours for guess, colours in turns)
    }
    assert having(Clues(turns).fitting(VARIANT)) == plain


@given(some_words, st.sampled_from(WORDS))
def test_the_hard_mode_mask_agrees_with_the_explanation(guesses, answer):
    clues = Clues(tuple(Turn(word, score(word, answer)) for word in guesses))
    legal = {word for word in WORDS if clues.hard_mode_fault(word) is None}
    assert having(clues.hard_mode_guesses(VARIANT)) == legal


@pytest.mark.parametrize(
    ("turns", "word", "fault"),
    [
        ([("crane", "xyxxg")], "crane", None),  # grey letters and a yellow in place stay legal
        ([("crane", "xyxxg")], "rebut", "letter 5 must be E"),
        ([("crane", "xyxxg")], "moose", "it must have R"),
        ([("speed", "xxyyx")], "elbow", "it must have E 2 times"),
        ([("elbow", "yxxxx"), ("crane", "xxxxy")], "tepid", None),  # one E, seen twice
    ],
)
def test_hard_mode_is_the_games_own_rule(turns, word, fault):
    assert Clues(tuple(Turn(*turn) for turn in turns)).hard_mode_fault(word) == fault


@given(some_words, st.lists(st.text("gyx", min_size=5, max_size=5), min_size=3, max_size=3))
def test_corrections_are_exactly_the_one_tile_changes_that_fit(guesses, rows):
    turns = tuple(map(Turn, guesses, rows))
    conflict = find_conflict(VARIANT, turns)
    assert (conflict is None) == Clues(turns).fitting(VARIANT).any()
    if conflict:
        assert Clues(turns[: conflict.turn]).fitting(VARIANT).any()
        assert not Clues(turns[: conflict.turn + 1]).fitting(VARIANT).any()
        plain = set()
        for number, (word, colours) in enumerate(turns):
            for column in range(5):
                for colour in "gyx":
                    changed = Turn(word, colours[:column] + colour + colours[column + 1 :])
                    mended = (*turns[:number], changed, *turns[number + 1 :])
                    if Clues(mended).fitting(VARIANT).any():
                        plain.add((number, changed.colours))
        assert {(fix.turn, fix.colours) for fix in conflict.corrections} == plain


def test_a_letter_that_is_both_present_and_absent_is_capped():
    classic = load_variant("classic")
    clues = Clues(placed=frozenset({(0, "e")}), no_more=frozenset("e"))
    found = having(clues.fitting(classic), classic)
    assert found == {word for word in classic.words if word[0] == "e" and word.count("e") == 1}
