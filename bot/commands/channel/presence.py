"""The bot's own place in a channel: added, removed or moved."""

from bot.chat.events import Joined, Left, Moved
from bot.chat.reply import Replies, Reply
from bot.commands.context import Services
from bot.commands.guide import welcome
from bot.commands.league import cannot_read


async def changed(services: Services, event: Joined | Left | Moved) -> None:
    place = event.channel or event.server or ""
    async with services.store.write() as session:
        if event.id:
            await session.dialogue.claim(event.id, event.time)
        if isinstance(event, Moved):
            await session.channels.move(place, event.to)
            place = event.to
        await session.channels.mark_removed(place, event.time if isinstance(event, Left) else None)


async def greeting(services: Services, event: Joined) -> Replies:
    """Say once how the bot is used, and what to mend if it cannot read pastes."""
    if event.channel:
        async with services.store.write() as session:
            is_new = await session.dialogue.first_time("", event.channel, "greeting")
        if is_new:
            yield welcome.greeting()
    if notice := await cannot_read(services, event.channel, once=True):
        yield Reply(notice)
