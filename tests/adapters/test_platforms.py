"""What both chat platforms offer the commands, through the real libraries."""

from dataclasses import replace

from bot.adapters import markup
from bot.adapters.discord import tree
from bot.chat.reply import Reply, Usage, line
from bot.commands.table import CHAT_COMMANDS
from tests.adapters.discord import chat as discord_chat
from tests.adapters.telegram import chat as telegram_chat
from tests.adapters.telegram.chat import ADA

FIRST, SECOND = (Reply((line(text),)) for text in ("Scores so far", "Final scores"))


def events_seen(assistant):
    seen = []
    assistant.observe = lambda event, *_: seen.append(event)
    return seen


async def test_a_discord_post_can_be_edited_after_a_restart(tmp_path):
    async with discord_chat.open_chat(tmp_path) as chat:
        posted = await chat.assistant.platforms["discord"].post(f"discord:{chat.channel.id}", FIRST)
        await chat.restart()
        assert await chat.assistant.platforms["discord"].edit(posted, SECOND)
        assert [message.content for message in chat.seen_by(chat.bob)] == ["Final scores"]
        gone = replace(posted, message="1")
        assert not await chat.assistant.platforms["discord"].edit(gone, SECOND)


async def test_a_telegram_post_can_be_edited_after_a_restart(tmp_path):
    async with telegram_chat.open_chat(tmp_path) as chat:
        group = chat.server.add_group()
        await chat.say(ADA, "hello", group)
        posted = await chat.assistant.platforms["telegram"].post(f"telegram:{group.id}", FIRST)
        await chat.restart()
        await chat.say(ADA, "hello", group)
        assert await chat.assistant.platforms["telegram"].edit(posted, SECOND)
        assert [message.text for message in chat.server.sent(group)] == ["Final scores"]
        gone = replace(posted, message="999")
        assert not await chat.assistant.platforms["telegram"].edit(gone, SECOND)


async def test_a_discord_message_carries_its_files(tmp_path):
    async with discord_chat.open_chat(tmp_path) as chat:
        seen = events_seen(chat.assistant)
        await chat.alice.send(chat.channel, "", attachments=[("board.png", b"pixels")])
        assert [await file.read() for file in seen[0].attachments] == [b"pixels"]
        assert not chat.seen_by(chat.bob)


async def test_a_telegram_message_carries_its_largest_photo(tmp_path):
    async with telegram_chat.open_chat(tmp_path) as chat:
        seen, group = events_seen(chat.assistant), chat.server.add_group()
        sizes = [{**chat.server.upload(size), "width": 1, "height": 1} for size in (b"s", b"large")]
        await chat.say(ADA, "", group, photo=sizes)
        assert [await file.read() for file in seen[0].attachments] == [b"large"]
        assert not chat.server.sent(group)


async def test_a_command_can_stand_outside_wordle_on_discord(tmp_path, monkeypatch):
    table = [replace(command, top_level=command.name == "variants") for command in CHAT_COMMANDS]
    for module in (tree, markup):
        monkeypatch.setattr(module, "CHAT_COMMANDS", table)
    async with discord_chat.open_chat(tmp_path) as chat:
        answer = discord_chat.last_message(await chat.alice.slash(chat.channel, "variants"))
        assert "scholardle" in answer.content
    assert markup.MARKDOWN.usage(Usage("variants")) == "/variants"
