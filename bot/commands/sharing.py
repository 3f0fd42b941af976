"""The Share button: posts to a channel, once, something that was shown in private."""

from dataclasses import replace

from bot.chat.command import Intent, Option
from bot.chat.events import Pressed
from bot.chat.reply import Button, Reply, UserError
from bot.commands.context import Context
from bot.store.models import ReplayedError

# Only a stored intent can carry this, so nobody can name a channel of their own choosing.
TO = Option("to", "The channel to post in")


def share_buttons(intent: Intent, channel: str | None) -> tuple[Button, ...]:
    return (Button("Share", intent.plus(to=channel)),) if channel else ()


async def claim_share(ctx: Context) -> None:
    """Refuse a second press of the same Share button."""
    assert isinstance(ctx.event, Pressed)
    try:
        async with ctx.store.write() as session:
            await session.dialogue.claim(f"shared:{ctx.event.token}", ctx.time)
    except ReplayedError:
        raise UserError("You have shared that already.") from None


def shared(ctx: Context, reply: Reply) -> Reply:
    return replace(reply, buttons=(), channel=ctx.values.text(TO.name))
