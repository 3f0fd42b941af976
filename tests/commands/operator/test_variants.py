import pytest

from tests.dialogue import Person
from tests.program import run
from tests.variants import REFERENCE, needs_reference, random_words


@pytest.fixture
def operator(assistant):
    return Person(assistant, "operator", operator=True)


@pytest.fixture
def add(operator, tmp_path):
    async def add(words, options="", name="mine"):
        path = tmp_path / "words.txt"
        path.write_text(words, encoding="utf-8")
        return await operator.run(f'variant add {name} --answers "{path}" {options}')

    return add


async def test_an_added_list_is_played_in_chat_at_once(add, ana):
    added = await add("word\nNIÑOS\nniños\nninos\nébène\nsol\n")
    assert (added.data["answers"], added.data["guesses"]) == (3, 3)
    assert "line 6: 'sol', not 5 letters" in added.text
    await ana.run("new mine")
    assert (await ana.run("guess NIÑOS ggxgg")).data["words"] == ["ninos"]


@pytest.mark.parametrize(
    "words", [("слово", "книга"), ("νερό", "μήλο"), ("absolute", "mountain"), ("guess", "niños")]
)
async def test_every_word_survives_being_stored(add, ana, words):
    await add("\n".join(["word", *words]))
    assert set((await ana.run("find mine")).data["words"]) == set(words)
    played = await ana.run(f"autoplay {words[1].upper()} {words[0]} variant=mine")
    assert [turn["word"] for turn in played.data["turns"]] == list(words)


async def test_weights_guesses_and_rules_are_kept(add, ana, assistant, tmp_path):
    (tmp_path / "more.txt").write_text("salet\ncrane\n")
    options = f'--guesses "{tmp_path / "more.txt"}" --turns 8 --share-title "Mi Juego"'
    added = await add("crane,2\nslate,50\nmoist,0\nshout", options)
    assert "weights from 0 to 50" in added.text
    assert (added.data["answers"], added.data["guesses"]) == (3, 5)
    assert (await ana.run("find mine")).data["words"] == ["slate", "crane", "shout"]
    rules = (await assistant.solver.variant("mine")).rules
    assert (rules.turns, rules.share_title) == (8, "Mi Juego")


@pytest.mark.parametrize(
    ("words", "options", "cause"),
    [
        pytest.param(
            "\n".join(random_words(1, 40_001, length=8)), "", "limit is 40,000", id="too many"
        ),
        ("crane\nbanana", "", "--length"),
        ("crane,0", "", "no answers"),
        ("crane", "--share-title wordle", "share title already"),
        ("crane", "--guesses absent.txt", "Cannot use absent.txt"),
    ],
)
async def test_a_refusal_writes_nothing(add, tmp_path, words, options, cause):
    refused = await add(words, options)
    assert refused.refused and cause in refused.text
    assert not list(tmp_path.glob("variants/*"))


async def test_nothing_is_overwritten_unasked(add, ana):
    await add("crane")
    assert "--replace" in (await add("slate")).text
    assert "shipped" in (await add("slate", "--replace", name="classic")).text
    assert (await ana.run("variant remove mine")).refused
    assert (await ana.run("find mine")).data["words"] == ["crane"]
    await add("slate", "--replace")
    assert (await ana.run("find mine")).data["words"] == ["slate"]


async def test_everything_follows_a_hand_edit(add, ana, tmp_path):
    await add("crane\nslate")
    assert (await ana.run("letters mine")).data["letters"]["a"] == 2
    assert (await ana.run("opener mine crane")).data["ratings"][0]["games"] == 2
    edited = "CRANE\r\n\r\nMoist, 9\r\nshout\r\noops"
    (tmp_path / "variants/mine/answers.txt").write_bytes(edited.encode("utf-16"))
    assert (await ana.run("letters mine")).data["letters"]["a"] == 1
    assert (await ana.run("opener mine crane")).data["ratings"][0]["games"] == 3
    assert (await ana.run("suggest mine")).data["suggestions"][0]["word"] == "moist"


async def test_a_player_carries_on_when_their_variant_is_removed(add, ana, operator):
    await add("able\nhard\nmist")
    await ana.run("settings variant=mine")
    assert (await ana.run("guess able xxxx")).data["words"] == ["mist"]
    assert (await operator.run("variant remove mine")).data == {"removed": "mine"}
    assert (await ana.run("find variant=mine")).refused
    played = await ana.run("guess crane xyxxg strategy=entropy")
    assert (played.data["variant"], len(played.data["turns"])) == ("wordle", 1)


def test_accents_survive_an_ascii_locale(tmp_path):
    (tmp_path / "words.txt").write_text("niños\n", encoding="utf-8")
    lines = "variant add mine --answers words.txt\nfind mine\n"
    ran = run(stdin=lines, LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    assert "NIÑOS" in ran.stdout.upper()


@needs_reference
async def test_minimax_on_the_lexicon(add, ana):
    await add((REFERENCE / "lexicon-4747.txt").read_text())
    best = (await ana.run("opener mine strategy=minimax")).data["openers"]
    assert best[:2] == [{"word": "aloes", "score": 221}, {"word": "earls", "score": 284}]
    turns = (await ana.run("autoplay truth aloes --strategy minimax variant=mine")).data["turns"]
    assert [turn["word"] for turn in turns] == ["aloes", "mirth", "truth"]
    assert turns[0]["left"] == 209


@needs_reference
async def test_expected_on_the_common_words(add, ana):
    await add((REFERENCE / "kf000-2482.txt").read_text())
    best = (await ana.run("opener mine strategy=expected")).data["openers"][0]
    assert (best["word"], round(best["score"], 3)) == ("raise", 66.967)
    hint = await ana.run("suggest mine train yxyxx cleat xxggy strategy=expected")
    assert (hint.data["ties"], hint.data["suggestions"][0]["score"]) == (56, 1)
    assert "56 guesses tie" in hint.text


async def test_turkish_keeps_its_two_letters_i_from_the_file_to_the_replies(add, ana):
    assert "as in Turkish" in (await add("KADIN\nİNSAN\nKİTAP\nBALIK\nIRMAK")).text
    found = await ana.run("find mine CONTAINS=I -I B")
    assert set(found.data["words"]) == {"kadın", "ırmak"} and "KADIN, IRMAK" in found.text
    assert (await ana.run("word mine KADIN")).data["allowed"]
    assert (await ana.run("opener mine IRMAK")).data["ratings"][0]["words"][0] == "ırmak"
    await ana.run("new mine")
    played = await ana.run("guess BALIK xyxxx")
    assert played.data["words"] == ["insan"] and "İNSAN" in played.text
    review = await ana.run("analyze variant=mine guesses=KADIN,KİTAP details=yes")
    assert [turn["colours"] for turn in review.data["turns"]] == ["gyxxx", "ggggg"]
    assert "KİTAP" in review.text and "KITAP" not in review.text


async def test_sharp_s_and_final_sigma_survive(add, ana):
    await add("größe\nΛΌΓΟΣ\nκήπος")
    found = await ana.run("find mine")
    assert set(found.data["words"]) == {"größe", "λόγος", "κήπος"} and "GRÖẞE" in found.text
    assert (await ana.run("find mine GRÖẞE ggggg")).data["words"] == ["größe"]
    assert (await ana.run("find mine 1=λ contains=Σ")).data["words"] == ["λόγος"]


async def test_folded_words_are_typed_either_way_and_shown_as_listed(add, ana):
    words = "avião,1\nterço,1\nsabia,1\nsábia,3\nlimão,1"
    added = await add(words, "--fold-accents --share-title Termo")
    assert added.data["answers"] == 4 and "count for mine, and not for termo" in added.text
    for typed in ("aviao ggggg", "AVIÃO ggggg", "contains=õ 1=á"):
        assert (await ana.run(f"find mine {typed}")).data["words"] == ["avião"]
    hint = await ana.run("suggest mine 1=s")
    assert hint.data["suggestions"][0]["word"] == "sábia" and "SÁBIA" in hint.text
    assert (await ana.run("word mine terco")).data["word"] == "terço"
    played = await ana.run("autoplay limao avião variant=mine")
    assert played.data["turns"][0]["colours"] == "xxygg" and "LIMÃO" in played.text
    review = await ana.run("analyze Termo 1 2/6\n⬛⬛🟨🟩🟩 AVIÃO\n🟩🟩🟩🟩🟩 LIMÃO")
    assert [turn["word"] for turn in review.data["turns"]] == ["aviao", "limao"]


async def test_letters_may_be_kept_from_folding_or_typed_as_two(add, ana, tmp_path):
    await add("sueño\nsueno\nárbol", "--fold-accents --fold-letters ñ")
    assert (await ana.run("find mine SUEÑO ggggg")).data["words"] == ["sueño"]
    assert (await ana.run("find mine arbol ggggg")).data["words"] == ["árbol"]
    await add("Käse\nweiß\ngröße\ntisch", "--fold-letters ä=ae,ö=oe,ß=ss", name="german")
    with (tmp_path / "variants/german/answers.txt").open("a", encoding="utf-8") as file:
        file.write("LÖWE\n")
    found = await ana.run("find german")
    assert set(found.data["words"]) == {"kaese", "loewe", "tisch", "weiss"}
    assert (await ana.run("guess KÄSE xxygx variant=german")).data["words"] == ["weiss"]
    for folds in ("ae=ä", "ä=", "ä=ö,ö=o"):
        assert "In fold-letters" in (await add("crane", f"--fold-letters {folds}", "bad")).text
