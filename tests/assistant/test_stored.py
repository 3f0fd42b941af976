"""Buttons, questions and held replies, exactly as release 0.1.0 left them in its database."""

from datetime import timedelta

import pytest

from bot.chat.command import Intent
from bot.chat.events import Pressed, Said
from bot.store.models import Ticket
from bot.store.schema import questions
from tests.dialogue import GROUP, NOON

GRID = "🟨⬛🟨⬛⬛ ⬛⬛🟩🟩🟨 🟩🟩🟩🟩🟩"
PINNED = "variant=wordle hard=no strategy=optimal"
ADD_GUESSES = f"analyze variant=wordle hard=no puzzle=1725 {GRID} #guesses"
ASKING = f"#asks Which words did you play, in order?\n{ADD_GUESSES}"


async def issued(assistant, content, revision=None):
    async with assistant.store.write() as session:
        ticket = Ticket("test:ana", content, revision)
        return (await session.dialogue.issue([ticket], NOON + timedelta(days=1)))[0]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (f"guess {PINNED} south", "⬛⬛⬛⬛⬛ SOUTH"),
        (f"tap word=crane {PINNED} column=1", "⬛🟨⬛⬛⬛ CRANE"),
        (f"done word=crane {PINNED}", "358 words left"),
        ("guess variant=classic hard=no new=yes train=yxyxx cleat=xxggy", "3 words left"),
        ("find variant=classic rank=yes not=zq page=2", "Page 2 of"),
        ("find variant=classic rank=yes -e ..... page=2", "Page 2 of"),
        ('analyze variant=classic hard=no guesses="train cleat steam"', "🟩🟩🟩🟩🟩 STEAM"),
        (
            f"share-review variant=classic hard=no answer=steam {GRID} "
            "guesses=train,cleat,steam to=test:group",
            "Classic 3/6",
        ),
        ("settings high-contrast=yes", "high-contrast: yes"),
        ("forget no", "Nothing was deleted"),
        ("leaderboard variant=wordle hard=False by=guesses week", "No results yet"),
        (ASKING, "Which words did you play, in order?"),
        ("#held []", "That button has expired"),
    ],
)
async def test_a_released_button_still_works(ana, content, expected):
    token = await issued(ana.assistant, content)
    assert expected in (await ana.send(ana.event(Pressed, token=token, channel=GROUP))).text


async def test_a_released_button_still_takes_its_form(ana):
    token = await issued(ana.assistant, ASKING)
    review = await ana.send(ana.event(Pressed, token=token, answer="train cleat steam"))
    assert [turn["word"] for turn in review.data["turns"]] == ["train", "cleat", "steam"]


@pytest.mark.parametrize(
    ("asked", "answer", "words"),
    [
        (f"guess {PINNED} crane", "xyxxg", ["crane"]),
        (f"guess {PINNED} ⬛🟨⬛⬛🟩", "crane", ["crane"]),
        ('guess variant="scholardle"', "cartes xxxxxx", ["cartes"]),
        (ADD_GUESSES, "train cleat steam", ["train", "cleat", "steam"]),
        ("analyze", "train cleat steam", ["train", "cleat", "steam"]),
    ],
)
async def test_a_released_question_is_still_answered(ana, asked, answer, words):
    async with (await ana.assistant.store.open()).write() as connection:
        row = {"player": "test:ana", "line": asked, "expires": int(NOON.timestamp()) + 60}
        await connection.execute(questions.insert(), row)
    assert [turn["word"] for turn in (await ana.say(answer)).data["turns"]] == words


async def test_a_released_held_reply_still_opens(ana):
    token = await issued(ana.assistant, '#held [{"html": "hi"}]')
    released = await ana.assistant.conversation.release(ana.event(Said, text=""), token)
    assert released == '[{"html": "hi"}]'


async def test_only_a_button_that_asks_takes_text(ana):
    token = await issued(ana.assistant, Intent.of("settings", hard=True).to_json())
    saved = await ana.send(ana.event(Pressed, token=token, answer="help=count"))
    assert (saved.data["hard"], saved.data["help"]) == (True, "suggestions")
