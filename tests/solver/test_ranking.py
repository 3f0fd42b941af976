import math
import random
from collections import defaultdict

import pytest

from bot.solver import filter_words, load_variant, score, suggest
from bot.solver.variants.variant import Rules, Variant
from tests.variants import random_words, variant_of


def plain_score(strategy, guess, weights):
    groups, total = defaultdict(list), sum(weights.values())
    for answer, weight in weights.items():
        groups[score(guess, answer)].append(weight / total)
    left = [group for colours, group in groups.items() if set(colours) != {"g"}]
    return {
        "expected": sum(sum(group) * len(group) for group in left),
        "minimax": max(map(len, left), default=0),
        "entropy": -sum(sum(group) * math.log2(sum(group)) for group in groups.values()),
        "letters": sum(letter in answer for letter in set(guess) for answer in weights),
    }[strategy]


@pytest.mark.parametrize("strategy", ["expected", "minimax", "entropy", "letters"])
@pytest.mark.parametrize(("length", "heaviest"), [(4, 1), (5, 9), (8, 1), (8, 9)])
def test_every_guess_gets_its_plain_score(strategy, length, heaviest):
    words, chance = random_words(length, 60, length), random.Random(0)
    weights = {word: chance.randint(1, heaviest) for word in words[:25]}
    advice = suggest(variant_of(weights, words), strategy=strategy, top=100)
    assert len(advice.suggestions) == (25 if strategy == "letters" else 60)
    for suggestion in advice.suggestions:
        assert suggestion.score == pytest.approx(plain_score(strategy, suggestion.word, weights))
        assert suggestion.possible == (suggestion.word in weights)
    scores = [round(suggestion.score, 9) for suggestion in advice.suggestions]
    assert scores == sorted(scores, reverse=strategy in ("entropy", "letters"))
    assert advice.ties == scores.count(scores[0])


def test_ties_go_to_a_possible_answer_then_the_more_familiar_then_a_to_z():
    levels = {"zzza": 10, "aaab": 50, "aaac": 50, "bbbb": 95, "aaaa": 95}
    variant = Variant.of(Rules("test", length=4), {"aaaa": 1, "bbbb": 1}, levels)
    advice = suggest(variant, strategy="entropy")
    assert [suggestion.word for suggestion in advice.suggestions] == [
        "aaaa",
        "bbbb",
        "zzza",
        "aaab",
        "aaac",
    ]


def test_hard_mode_ranks_only_legal_guesses():
    turns = [("crane", "xyxxg")]
    advice = suggest(load_variant("classic"), turns, hard=True, strategy="entropy", top=100)
    assert all("r" in hint.word and hint.word.endswith("e") for hint in advice.suggestions)


def test_the_best_minimax_opener_of_classic_leaves_168():
    assert suggest(load_variant("classic"), strategy="minimax").suggestions[0].score == 168


def test_the_api_checks_what_it_is_given():
    classic = load_variant("classic")
    assert sorted(filter_words(classic, [("TRAIN", "yxyxx"), ("cleat", "xxggy")])) == [
        "stead",
        "steak",
        "steam",
    ]
    for turns in ([("cranes", "xxxxx")], [("crane", "xxxx")], [("crane", "xxxxz")]):
        with pytest.raises(ValueError, match="5"):
            suggest(classic, turns)
    with pytest.raises(ValueError, match="strategy"):
        suggest(classic, strategy="luck")
    with pytest.raises(ValueError, match="no such variant"):
        load_variant("../docs")
