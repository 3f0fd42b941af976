"""From a paste on Discord to a shared review, with no word reaching the channel."""

import re

import pytest

from tests.adapters.discord.chat import buttons, labels, last_message, open_chat, share

PASTE = share("yxyxx", "xxggy", "ggggg")
GUESSES = "train cleat steam"
WORDS = re.compile("train|cleat|steam", re.IGNORECASE)
PARAGRAPH, SHORT = 2, 1


@pytest.fixture
async def chat(tmp_path):
    async with open_chat(tmp_path) as opened:
        yield opened


async def assert_is_review(message):
    assert "CLEAT" in message.content
    assert (await message.attachments[0].read()).startswith(b"\x89PNG")


def fields(form):
    return [label["component"] for label in form.modal["components"]]


@pytest.mark.parametrize("intent", [True, False])
async def test_paste_tap_add_guesses_review_and_share(tmp_path, intent):
    async with open_chat(tmp_path, discord_message_content=intent) as chat:
        alice = chat.alice
        colours = await chat.menu(alice, "Analyse", await alice.send(chat.channel, PASTE))
        assert colours.ephemeral and not WORDS.search(colours.content)
        review = await chat.fill(alice, colours, "Add guesses", GUESSES)
        await assert_is_review(review)
        assert not WORDS.search(str(buttons(colours) + buttons(review)))
        assert not chat.seen_by(chat.bob)

        await chat.press(alice, review, "Share")
        assert "already" in (await chat.press(alice, review, "Share")).content
        (public,) = chat.seen_by(chat.bob)
        assert "Alice" in public.content and not public.components
        assert not WORDS.search(public.content + public.attachments[0].filename)
        assert await public.attachments[0].read() != await review.attachments[0].read()


async def test_a_bare_command_opens_a_form_that_survives_a_restart(chat):
    form = await chat.alice.slash(chat.channel, "wordle analyze")
    shown = [(field["custom_id"], field["style"], field["required"]) for field in fields(form)]
    assert shown == [("share", PARAGRAPH, False), ("guesses", SHORT, False)]
    assert not chat.client._connection._view_store._modals
    await chat.restart()
    result = await chat.alice.submit_modal(form, {"share": PASTE, "guesses": GUESSES})
    await assert_is_review(last_message(result))
    assert not chat.seen_by(chat.bob)


async def test_an_empty_form_means_my_latest_result_and_its_button_survives_restarts(chat):
    await chat.alice.send(chat.channel, PASTE)
    colours = await chat.slash(chat.alice, "analyze")
    await chat.restart()
    form = await chat.alice.click(colours, label="Add guesses")
    assert not chat.client._connection._view_store._modals
    await chat.restart()
    (field,) = fields(form)
    result = await chat.alice.submit_modal(form, {field["custom_id"]: GUESSES})
    await assert_is_review(last_message(result))


async def test_guesses_that_do_not_fit_are_refused_in_private_and_can_be_retyped(chat):
    colours = await chat.slash(chat.alice, "analyze", share=PASTE)
    refusal = await chat.fill(chat.alice, colours, "Add guesses", "train moist steam")
    assert "row 2" in refusal.content.lower()
    await assert_is_review(await chat.fill(chat.alice, colours, "Add guesses", GUESSES))
    assert not chat.seen_by(chat.bob)


async def test_someone_elses_paste_or_a_forward_shows_no_word(chat):
    paste = await chat.alice.send(chat.channel, f"{PASTE}\n||TRAIN|| ||CLEAT|| ||STEAM||")
    await assert_is_review(await chat.menu(chat.alice, "Analyse", paste))
    for message in (paste, await chat.bob.forward(paste, chat.channel)):
        colours = await chat.menu(chat.bob, "Analyse", message)
        assert colours.ephemeral and "🟨⬛🟨⬛⬛" in colours.content
        assert not WORDS.search(colours.content)
        assert "Share" not in labels(colours)


async def test_the_menu_on_chatter_is_answered_in_private(chat):
    answer = await chat.menu(chat.bob, "Analyse", await chat.alice.send(chat.channel, "hello"))
    assert answer.ephemeral and not answer.components


async def test_a_direct_paste_is_analysed_at_once_and_the_next_message_is_the_guesses(chat):
    colours = await chat.tell(chat.alice, PASTE)
    assert "Add guesses" in labels(colours)
    await assert_is_review(await chat.tell(chat.alice, GUESSES))
