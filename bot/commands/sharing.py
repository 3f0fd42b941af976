"""The Share button: posts to a channel, once, something that was shown in private."""

from dataclasses import replace

from bot.chat import Button, Option, Reply, UserError
from bot.commands.context import Context
from bot.store.models import ReplayedError

# Only a stored line can carry this, so nobody can name a channel of their own choosing.
TO = Option("to", "The channel to post in")


def share_buttons(line: str, channel: str | None) -> tuple[Button, ...]:
    return (Button("Share", f"{line} to={channel}"),) if channel else ()


async def claim_share(ctx: Context) -> None:
    try:
        async with ctx.store.write() as session:
            await session.dialogue.claim(f"shared:{ctx.request.text}", ctx.request.time)
    except ReplayedError:
        raise UserError("You have shared that already.") from None


def shared(ctx: Context, reply: Reply) -> Reply:
    return replace(reply, buttons=(), channel=ctx.values.text(TO.name))
