import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.solver import score
from bot.solver.matrix import pattern_matrix
from bot.solver.pattern import decode, encode
from tests.variants import variant_of

word_lists = st.integers(4, 8).flatmap(
    lambda length: st.lists(
        st.text("abcñ", min_size=length, max_size=length), min_size=1, max_size=8, unique=True
    )
)


@pytest.mark.parametrize(
    ("guess", "answer", "colours"),
    [
        ("speed", "abide", "xxyxy"),
        ("speed", "erase", "yxyyx"),
        ("speed", "steal", "gxgxx"),
        ("speed", "crepe", "xygyx"),
        ("asses", "sissy", "xygxy"),
        ("allee", "label", "yyygx"),
        ("LLAMA", "hello", "yyxxx"),
        ("nin\u0303os", "niños", "ggggg"),
    ],
)
def test_repeated_letters_are_coloured_as_in_the_game(guess, answer, colours):
    assert score(guess, answer) == colours


def test_words_of_different_lengths_are_refused():
    with pytest.raises(ValueError, match="same length"):
        score("crane", "planet")


@given(word_lists)
def test_the_matrix_and_single_rows_equal_the_plain_scorer(words):
    variant = variant_of(words)
    matrix = pattern_matrix(variant.columns, variant.columns, variant.length)
    for column, guess in enumerate(variant.words):
        plain = [encode(score(guess, answer)) for answer in variant.words]
        assert matrix[:, column].tolist() == plain == variant.patterns(guess).tolist()


def test_a_guess_may_have_letters_that_the_list_lacks():
    variant = variant_of(["abca", "caab"])
    found = [decode(pattern, 4) for pattern in variant.patterns("zaaz").tolist()]
    assert found == [score("zaaz", answer) for answer in variant.words]
