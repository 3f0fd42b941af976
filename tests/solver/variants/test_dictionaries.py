import hashlib

import pytest

from bot.solver import load_variant, suggest
from bot.solver.variants.catalog import Catalog
from tests.variants import REFERENCE, needs_reference


def digest(words):
    return hashlib.sha256("".join(f"{word}\n" for word in sorted(words)).encode()).hexdigest()[:16]


def answers(variant):
    return {word for word, likely in zip(variant.words, variant.likely, strict=True) if likely}


@pytest.mark.parametrize(
    ("name", "answers_digest", "guesses_digest"),
    [
        ("wordle", "3e443482b78dee0f", "ba86911aea83d038"),
        ("classic", "f40e47975cf360ff", "feacc549249b5dcb"),
        ("five", "feacc549249b5dcb", "feacc549249b5dcb"),
    ],
)
def test_the_lists_are_the_published_ones(name, answers_digest, guesses_digest):
    variant = load_variant(name)
    assert (digest(answers(variant)), digest(variant.words)) == (answers_digest, guesses_digest)


def test_every_shipped_folder_is_sound_and_no_two_share_a_title():
    rules = Catalog().rules()
    assert [game.name for game in rules] == Catalog().games() and rules[0].name == "wordle"
    titles = [title for game in rules for title in (game.share_title, *game.other_titles) if title]
    assert len(titles) == len(set(titles))
    assert set(Catalog().games()) - set(Catalog().names()) >= {"connections", "strands", "mini"}


def test_no_allowed_word_is_impossible_in_wordle():
    wordle, classic = load_variant("wordle"), load_variant("classic")
    assert wordle.weights.all()
    assert len(answers(classic) - answers(wordle)) == 13
    assert not classic.weights[~classic.likely].any()


def test_common_makes_plurals_and_past_tenses_rare():
    common = load_variant("common")
    assert {"house", "glass", "speed", "focus"} <= answers(common)
    assert not {"cakes", "baked", "tries", "tried", "aahed"} & answers(common)
    assert set(common.words) == set(load_variant("wordle").words)


@pytest.mark.parametrize(
    ("name", "slur"), [("wordle", "gooks"), ("common", "dagos"), ("scholardle", "faggot")]
)
def test_a_slur_is_allowed_but_never_suggested(name, slur):
    variant = load_variant(name)
    assert slur in variant.index
    near = [(slur[:-1] + "q", "g" * (len(slur) - 1) + "x")]
    for strategy in ("entropy", "letters"):
        advice = suggest(variant, near, strategy=strategy, top=len(variant.words))
        assert slur not in {suggestion.word for suggestion in advice.suggestions}


@needs_reference
def test_scholardle_holds_two_thirds_of_the_games_own_list():
    theirs = set((REFERENCE / "scholardle-12811.txt").read_text().split())
    assert len(theirs & set(load_variant("scholardle").words)) / len(theirs) > 0.67
