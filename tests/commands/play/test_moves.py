"""Which game a word goes to, and what costs a turn."""

from datetime import timedelta

from bot.chat.reply import Audience
from tests.commands.play.rigs import secret
from tests.dialogue import GROUP, NOON, Person


def words(answer):
    return [turn["word"] for turn in answer.replies[0].data["turns"]]


async def test_a_move_is_never_a_clue_and_a_slip_costs_no_turn(ana):
    assert (await ana.run("play")).labels == ["Practice", "Daily", "Challenge", "Drill"]
    assert (await ana.run("play crane")).refused
    await ana.run("settings help=words")
    await ana.run("play answer=shout hard=yes", operator=True)
    board = await ana.say("Moist!")
    assert board.file.name == "board.png" and board.data["answer"] is None
    slips = {"qzqzq": "not on my", "crane": "hard mode", "cat": "5", "play crane xyxxg": "alone"}
    for text, cause in slips.items():
        refusal = await ana.say(text)
        assert refusal.refused and cause in refusal.text
    assert "hard mode · Practice\n14 words left" in (await ana.say("hint")).text
    assert words(await ana.say("crane xyxxg")) == ["crane"]
    assert (await ana.say("thanks")).refused and "Practice" in (await ana.say("hint")).text
    assert words(await ana.run("undo")) == []
    again = ana.event(type(board.event), text="stout")
    assert words(await ana.send(again)) == words(await ana.send(again)) == ["moist", "stout"]

    assert "The word was SHOUT" in (await ana.press(board.button("Give up"))).text
    assert "over" in (await ana.press(board.button("Hint"))).text
    assert "Tap" in (await ana.say("crane")).text


async def test_a_modes_name_is_a_move_only_in_an_open_game(ana):
    assert (await ana.run("play daily")).data["mode"] == "daily"
    await ana.run("play answer=shout", operator=True)
    await ana.run("play daily")
    assert words(await ana.say("guess")) == ["daily", "guess"]
    assert (await ana.run("play mode=daily")).data["turns"] == []
    assert words(await ana.run("play practice")) == ["daily", "guess"]
    assert "one board only" in (await ana.run("play practice variant=quordle")).text


async def test_accents_are_typed_or_left_out_and_are_shown(ana):
    folder = ana.assistant.settings.home / "variants" / "accents"
    folder.mkdir(parents=True)
    (folder / "variant.toml").write_text("length = 4\nfold_accents = true\n")
    for name in ("answers.txt", "guesses.txt"):
        (folder / name).write_text("café\nbébé\n", encoding="utf-8")
    await ana.run("play answer=cafe variant=accents", operator=True)
    assert "BÉBÉ" in (await ana.say("bebe")).text
    assert (await ana.say("CAFÉ")).replies[0].data["answer"] == "café"


async def test_a_word_in_a_channel_goes_to_the_game_that_its_player_came_to_last(assistant):
    ana, ben, cy = (Person(assistant, name, channel=GROUP) for name in ("ana", "ben", "cy"))
    await cy.run("play daily", time=NOON - timedelta(hours=1))
    await ben.run("play together")
    await ana.run("play answer=shout", operator=True)
    private = await ana.run("play qajaq")
    assert (private.audience, private.channel) == (Audience.PLAYER, None)
    await ana.run("play together")
    public = await ana.run("play qajaq")
    assert public.channel == GROUP and public.data["movers"] == ["ana"]
    assert "Together" in (await ben.press(public.button("Hint"))).text
    assert "already" in (await ben.run("play qajaq")).text
    assert "has moved" in (await ben.run("play end=yes")).text
    await ben.run(f"play {await secret(assistant, 'together')}")
    for late in (ana, cy):
        assert "not played" in (await late.run("play moist")).text
    assert words(await ana.run("play practice")) == ["qajaq"]
