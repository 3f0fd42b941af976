import json
import random
from dataclasses import replace

import numpy as np
import pytest

from bot.solver import load_variant, score
from bot.solver.clues import Clues, Turn
from bot.solver.guessing import fit
from bot.solver.guessing.games import later_chances
from bot.solver.guessing.habits import Habits
from bot.solver.guessing.knowledge import Knowledge
from bot.solver.guessing.lexicon import lexicon_of
from bot.solver.guessing.model import (
    LATER_FEATURES,
    OPENER_FEATURES,
    SHIPPED,
    Model,
    softmax,
    thinned,
)
from bot.solver.variants.variant import Rules, Variant
from tests.variants import random_words

WORDS = random_words(0, 400, letters="abcdefghijklmn")
LEVELS = {word: (20, 35, 50, 70, 99)[number % 5] for number, word in enumerate(WORDS)}
VARIANT = Variant.of(Rules("test"), dict.fromkeys(WORDS[:150], 1.0), LEVELS)
LEXICON, EVERY_WORD = lexicon_of(VARIANT), np.arange(len(WORDS))


def knowledge_of(words, answer):
    played = np.array([[VARIANT.index[word]] for word in words])
    return Knowledge(LEXICON, played, [score(word, answer) for word in words])


def chances_after(words, answer, habits, model):
    appeal = model.word_scores(LEXICON, habits.tastes(LEXICON))
    knowledge = knowledge_of(words, answer)
    return later_chances(knowledge, EVERY_WORD, appeal, habits, False, model)[:, 0]


def test_the_shipped_weights_are_one_modest_number_for_each_feature():
    assert (tuple(SHIPPED.opener), tuple(SHIPPED.later)) == (OPENER_FEATURES, LATER_FEATURES)
    assert all(abs(weight) < 5 for weight in (*SHIPPED.opener.values(), *SHIPPED.later.values()))
    assert SHIPPED.later["fits"] > 0 > SHIPPED.later["grey_reused"]


def test_tiles_tell_the_same_as_the_clues():
    chance = random.Random(0)
    for _ in range(100):
        answer, *words = chance.sample(WORDS, chance.randint(2, 4))
        clues = Clues(tuple(Turn(word, score(word, answer)) for word in words))
        knowledge, fitting = knowledge_of(words, answer), clues.fitting(VARIANT)
        legal = clues.hard_mode_guesses(VARIANT) & ~np.isin(VARIANT.words, words)
        assert (knowledge.fits(EVERY_WORD)[:, 0] == fitting).all()
        assert (knowledge.barred(EVERY_WORD, hard=True)[:, 0] != legal).all()
        assert knowledge.left == max(1, (fitting & VARIANT.likely).sum())


def test_the_fit_and_the_guesses_score_words_alike():
    habits, words, answer = Habits.counted([WORDS[:5], WORDS[1:9]]), WORDS[:2], WORDS[20]
    features = fit.later_features(LEXICON, words, [score(word, answer) for word in words], habits)
    scores = features @ np.array([SHIPPED.later[name] for name in LATER_FEATURES])
    scores[[VARIANT.index[word] for word in words]] = -np.inf
    assert chances_after(words, answer, habits, SHIPPED) == pytest.approx(softmax(scores), abs=1e-5)


def test_thinning_keeps_the_heavy_and_the_total():
    weights = np.random.default_rng(0).lognormal(0, 3, 5000)
    picked, chances = thinned(weights, 100)
    assert len(picked) == 100
    assert set(np.argsort(weights)[-20:]) <= set(picked)
    assert (weights[picked] / chances).sum() == pytest.approx(weights.sum())


def test_the_fit_recovers_the_weights_behind_simulated_games(monkeypatch):
    monkeypatch.setattr(fit, "RIDGE", 0.5)
    monkeypatch.setattr(fit, "MAX_RIVALS", 60)
    opener = dict.fromkeys(OPENER_FEATURES, 0.0) | {"likely_answer": 1.5, "repeated_letters": -1}
    later = dict.fromkeys(LATER_FEATURES, 0.0) | {"level_35": 1, "green_kept": 1.5}
    true = replace(SHIPPED, opener=opener, later=later | {"grey_reused": -1})
    chance, players = random.Random(0), {}
    for player in range(250):
        answer = chance.choice(WORDS[:150])
        words = chance.choices(VARIANT.words, softmax(true.opener_scores(LEXICON)))
        while len(words) < 3:
            words += chance.choices(VARIANT.words, chances_after(words, answer, Habits(), true))
        players[player] = [fit.RealGame(answer, words)]
    found = fit.fit(VARIANT, players)
    for name in ("level_35", "level_70", "green_kept", "grey_reused", "ruled_out_place"):
        assert found.later[name] == pytest.approx(true.later[name], abs=0.35), name
    assert found.opener["repeated_letters"] == pytest.approx(-1, abs=0.4)
    assert found.opener["likely_answer"] + found.opener["heavy_answer"] == pytest.approx(
        1.5, abs=0.4
    )


def test_the_script_writes_weights_and_names_a_bad_line(tmp_path, capsys):
    games, output = tmp_path / "games.jsonl", tmp_path / "weights.json"
    game = json.dumps({"player": "a", "answer": "shout", "guesses": ["crane", "moist", "shout"]})
    games.write_text(f"{game}\n{game.replace('crane', 'qqqqq')}\n")
    assert len(fit.read_games(games, load_variant())["a"]) == 1
    fit.main([str(games), "--output", str(output)])
    assert Model(**json.loads(output.read_text())).later["fits"] > 0
    games.write_text(f"{game}\n[]\n")
    with pytest.raises(SystemExit):
        fit.main([str(games), "--output", str(output)])
    assert "Line 2 needs" in capsys.readouterr().err
