"""A word that the real game did not accept is not offered to that player again."""

import pytest

from bot.solver.advice import STRATEGIES, advise
from bot.solver.clues import Turn
from bot.solver.game import Game
from bot.solver.search.budget import Budget
from tests.dialogue import Person
from tests.variants import random_words, variant_of


def suggested(answer):
    return [suggestion["word"] for suggestion in answer.data["suggestions"]]


async def test_a_tap_gives_the_next_best_and_another_takes_it_back(ana, assistant):
    ben = Person(assistant, "Ben")
    await ana.run("new lemot")
    board = await ana.run("guess tarés xyyxx")
    best = suggested(board)[0]
    after = await ana.press(board.button("Not accepted"))
    assert f"I won't suggest {best.upper()} to you again." in after.text
    assert best not in suggested(after)
    assert f"Not accepted: {suggested(after)[0].upper()}" in after.labels
    assert (await ana.run("hint level=5")).data["best"] == suggested(after)[0]
    assert suggested(await ben.run("suggest lemot tares xyyxx"))[0] == best
    await ana.press(after.button("was fine"))
    assert suggested(await ana.run("suggest"))[0] == best


async def test_a_refused_word_is_no_opener_nor_its_follow_up_in_later_games(ana):
    table = (await ana.run("opener termo")).data
    first, second = (row["word"] for row in table["openers"][:2])
    await ana.run(f"refused {table['after_grey']} variant=termo")
    assert (await ana.run("opener termo")).data["after_grey"] not in (table["after_grey"], None)
    await ana.run(f"refused {first.upper()} variant=termo")
    assert (await ana.run("opener termo")).data["openers"][0]["word"] == second
    assert f"Try {second.upper()}. It makes a strong start." in (await ana.run("new termo")).text
    elsewhere = await ana.run("refused tares variant=lemot")
    assert elsewhere.text == "I won't suggest TARÉS to you again."
    clued = await ana.run("refused salit tares xyyxx variant=lemot")
    assert clued.data["count"] < 200
    assert "not on my list" in (await ana.run("refused zzzzz")).text


async def test_only_an_unofficial_list_offers_the_button_and_never_in_the_bots_own_game(ana):
    assert not any("accepted" in label for label in (await ana.run("new")).labels)
    await ana.run("play practice variant=termo")
    assert not any("accepted" in label for label in (await ana.run("hint level=5")).labels)


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize(("hard", "everyday"), [(False, False), (False, True), (True, False)])
def test_no_strategy_proposes_a_refused_word(strategy, hard, everyday):
    words = random_words(3, 120)
    variant = variant_of(words[:80], words[80:])
    position = Game(variant, hard, (Turn("zzzza", "xxxxy"),)).position(everyday=everyday)
    refused = []
    for _ in range(4):
        best = advise(position.without(refused), strategy, 3, Budget()).suggestions
        assert not {suggestion.word for suggestion in best} & set(refused)
        refused.append(best[0].word)
