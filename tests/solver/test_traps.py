from itertools import islice
from random import Random

import pytest

from bot.solver import load_variant, score
from bot.solver.clues import Clues
from bot.solver.traps import MAX_WORDS_LEFT, MIN_WORDS, traps
from bot.solver.variants.variant import Rules, Variant

SPANISH = ("caña", "maña", "saña", "baña", "daña", "piso", "lujo", "reto")


def variant_of(words, turns=6):
    rules = Rules("made", length=len(words[0]), turns=turns)
    return Variant.of(rules, dict.fromkeys(words, 1.0), {})


@pytest.mark.parametrize("hard", [False, True])
def test_a_trap_is_reached_by_fair_turns_and_has_too_many_words_to_try(hard):
    found = list(islice(traps(load_variant("wordle"), hard, Random(0)), 20))
    assert len({trap.shape for trap in found}) > 10
    for trap in found:
        position, turns = trap.game.position(), trap.game.turns
        left = position.variant.spelt(position.candidates)
        assert position.turns_left == (4 if hard else 3)
        assert trap.answer in trap.words and set(trap.words) <= set(left)
        assert MIN_WORDS <= len(trap.words) <= len(left) <= MAX_WORDS_LEFT
        gap = trap.shape.index("_")
        assert {f"{word[:gap]}_{word[gap + 1 :]}" for word in trap.words} == {trap.shape}
        for number, (word, colours) in enumerate(turns):
            assert colours == score(word, trap.answer)
            assert not Clues(turns[:number]).hard_mode_fault(word)


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize("turns", [2, 4, 6, 20])
def test_traps_come_from_any_list_with_any_limit(turns, hard):
    trap = next(traps(variant_of(SPANISH, turns), hard, Random(0)))
    assert trap.shape == "_aña" and not trap.game.over


def test_a_list_may_have_no_trap():
    assert not list(traps(variant_of(SPANISH[2:]), False, Random(0)))
    assert not list(traps(variant_of(SPANISH, turns=1), False, Random(0)))
