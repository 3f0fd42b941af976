"""Which channel a league command is about, who may change it, and who a name means."""

import re

from bot.chat import Kind, Option, Place, UserError
from bot.commands.call import Call
from bot.solver.catalog import DEFAULT
from bot.solver.pattern import normalise
from bot.solver.variant import Rules, VariantError
from bot.store.records import Channel, Member

PLAYER = Option("player", "A member of this channel", Kind.PLAYER, Place.REST)


async def channel_of(call: Call) -> Channel:
    if call.request.channel is None:
        raise UserError("That belongs to a group's league. Ask me in the group.")
    async with call.store.read() as session:
        return await session.channels.get(call.request.channel)


def require_admin(call: Call) -> None:
    if not (call.request.admin or call.request.operator):
        raise UserError("Only this channel's admins can do that.")


def league_rules(call: Call, channel: Channel) -> Rules:
    """The rules of the variant that was named, or else of the channel's own."""
    name = call.values.text("variant") or channel.variant or DEFAULT
    known = {rules.name: rules for rules in call.solver.catalog.rules()}
    if name not in known:
        raise VariantError(f"There is no such variant. Choose from {', '.join(known)}.")
    return known[name]


async def find_member(call: Call, channel: Channel, text: str, *, or_new: bool = False) -> Member:
    """Who is meant by an id, an @username or a name; with no text, the author replied to, or me.

    With `or_new`, an id or a reply may name someone who has no result here yet.
    """
    request, text = call.request, text.strip().strip("\"'“”")
    async with call.store.read() as session:
        members = await session.channels.members(channel.channel)
    platform = channel.channel.partition(":")[0]
    if not text:
        text = (request.replied and request.replied.player) or request.player
    if found := re.fullmatch(rf"<@!?(\d+)>|{re.escape(platform)}:(\S+)|(-?\d{{3,}})", text):
        player = f"{platform}:{found[1] or found[2] or found[3]}"
        known = next((member for member in members if member.player == player), None)
        name = request.name if player == request.player else request.names.get(player)
        if known or name or or_new:
            return known or Member(player, name or "A player")
    wanted = normalise(text.removeprefix("@"))
    for matches in (
        [it for it in members if it.username and it.username.lower() == wanted],
        [it for it in members if normalise(it.name) == wanted or it.player == f"{platform}:{text}"],
        [it for it in members if normalise(it.name).split()[:1] == [wanted]],
    ):
        if len(matches) == 1:
            return matches[0]
        if matches:
            raise UserError("Several players here have that name. Mention the one you mean.")
    raise UserError("Nobody by that name has a result in this channel.")
