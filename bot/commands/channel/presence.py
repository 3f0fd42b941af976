"""The bot's own place in a channel: added, removed, moved, or unable to read."""

from bot.chat import Action, Block, Replies, Reply, line
from bot.commands.context import Context


async def changed(ctx: Context) -> Reply | Replies:
    request = ctx.request
    place = request.channel or request.server or ""
    async with ctx.write() as session:
        if request.action is Action.MOVE:
            await session.channels.move(place, request.text)
            place = request.text
        has_left = request.action is Action.LEAVE
        await session.channels.mark_removed(place, request.time if has_left else None)
    return _greeting(ctx) if request.action is Action.JOIN else Reply()


async def _greeting(ctx: Context) -> Replies:
    if notice := await cannot_read(ctx, once=True):
        yield Reply(notice)


async def cannot_read(ctx: Context, *, once: bool) -> tuple[Block, ...]:
    """What the admins must do, if pastes do not reach the bot in this channel."""
    channel = ctx.request.channel
    platform = ctx.platform_of(channel) if channel else None
    if not (channel and platform and (remedy := await platform.cannot_read(channel))):
        return ()
    if once:
        async with ctx.store.write() as session:
            if not await session.dialogue.first_time("", channel, "cannot read"):
                return ()
    return (line(remedy),)
