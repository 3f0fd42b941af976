"""Who may change a channel, and who a name means."""

import re
from collections.abc import Sequence

from bot.chat import Kind, Option, Place, UserError
from bot.commands.context import Context
from bot.league.names import folded, shown_names
from bot.store.models import Member

PLAYER = Option("player", "A member of this channel", Kind.PLAYER, Place.REST)
NOBODY = "Nobody by that name has a result in this channel."


async def require_admin(ctx: Context, channel: str) -> None:
    request, platform = ctx.request, ctx.platform_of(channel)
    if request.operator or (request.admin and request.channel == channel):
        return
    can_ask = platform and not request.anonymous and platform.is_admin
    if not (can_ask and await can_ask(channel, request.player)):
        raise UserError("Only the group's admins can do that.")


def require_person(ctx: Context) -> None:
    if ctx.request.anonymous:
        raise UserError("I can't tell who you are while you post as a group or channel.")


def name_of(member: Member) -> str:
    return shown_names({member.player: member.name})[member.player]


def find_member(
    ctx: Context, channel: str, members: Sequence[Member], text: str, *, or_new: bool = False
) -> Member:
    """Who is meant by an id, an @username or a name; with no text, the author replied to, or me.

    With `or_new`, a bare id may name someone who has no result here yet.
    """
    request, text = ctx.request, text.strip().strip("\"'“”")
    platform = channel.partition(":")[0]
    if not text and request.replied and request.replied.player:
        text = request.replied.player
    elif not text:
        require_person(ctx)
        text = request.player
    by_id = {member.player: member for member in members}
    names = {**request.names, request.player: request.name}
    found = re.fullmatch(rf"(?:<@!?|{re.escape(platform)}:)?([\w-]{{1,40}})>?", text)
    player = f"{platform}:{found[1]}" if found else text
    is_id = found is not None and (found[1] != text or text.isdigit())
    if player in by_id or (is_id and player in names) or text == request.player:
        return by_id.get(player) or Member(player, names.get(player, ""))
    if member := _by_name(members, text):
        return member
    if folded(text) == folded(request.username or request.name) and not request.anonymous:
        return Member(request.player, request.name)
    if or_new and found and (is_id or platform == "terminal"):
        return Member(player, "")
    raise UserError(NOBODY)


def _by_name(members: Sequence[Member], text: str) -> Member | None:
    wanted = folded(text)
    by_username = [it for it in members if it.username and folded(it.username) == wanted]
    by_name = [it for it in members if it.name and folded(it.name) == wanted]
    by_first_name = [it for it in members if it.name and folded(it.name).split()[0] == wanted]
    ways = (by_username, by_name) if text.startswith("@") else (by_name, by_username)
    for matches in (*ways, by_first_name):
        if len(matches) == 1:
            return matches[0]
        if matches:
            raise UserError("Several players here have that name. Mention the one you mean.")
    return None
