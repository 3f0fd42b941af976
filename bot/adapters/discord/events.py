"""Turns Discord's events into requests."""

import zlib
from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import UTC, datetime

import discord

from bot.adapters.discord.transport import NETWORK_ERRORS
from bot.chat import Action, Attachment, Replied, Request, UserError
from bot.parsing.shares.official_app import APP

SPOKEN_TYPES = (discord.MessageType.default, discord.MessageType.reply)


def is_own_words(message: discord.Message) -> bool:
    """Whether a person wrote this, and not a bot, a webhook, Discord or a forward."""
    return (
        message.type in SPOKEN_TYPES
        and not (message.author.bot or message.author.system or message.webhook_id)
        and not message.message_snapshots
    )


def may_hold_results(message: discord.Message) -> bool:
    is_app = f"discord:{message.author.id}" == APP and not is_direct(message)
    return is_app or is_own_words(message)


def is_direct(message: discord.Message) -> bool:
    """Whether a message is in a direct chat."""
    # Not `message.guild is None`, which also holds in a server that is not cached yet.
    return isinstance(message.channel, discord.DMChannel)


def message_request(message: discord.Message, channel: str | None = None) -> Request:
    """Describe a message. One that can hold nobody's result is given no text."""
    if not (channel or is_direct(message)):
        channel = _league_channel(message.channel, message.channel.id)
    return replace(
        _request(Action.MESSAGE, message, message.author, channel),
        message=str(message.id),
        text=message.content if may_hold_results(message) else "",
        names=_names(message.mentions),
    )


def edit_request(message: discord.Message, edited: datetime) -> Request:
    request = message_request(message)
    checksum = zlib.crc32(message.content.encode(errors="replace"))
    event = f"{request.event}:{edited.isoformat()}:{checksum}"
    return replace(request, action=Action.EDIT, event=event, time=edited)


def delete_request(channel: object, channel_id: int, messages: Iterable[int]) -> Request:
    request = place_request(Action.DELETE, _league_channel(channel, channel_id), None)
    return replace(request, arguments=tuple(map(str, messages)))


def place_request(action: Action, channel: str | None, guild_id: int | None) -> Request:
    """Describe what happened to a channel or a server, at nobody's hand in particular."""
    server = f"discord:server:{guild_id}" if guild_id else None
    return Request(action, "", "discord:", "", datetime.now(UTC), channel, server=server)


def command_request(
    interaction: discord.Interaction, command: str, arguments: Mapping[str, str]
) -> Request:
    """Describe a slash command."""
    request = _interaction_request(Action.COMMAND, interaction)
    given = [value for _, value in interaction.namespace]
    return replace(
        request,
        command=command,
        arguments=arguments,
        names=_names(it for it in given if isinstance(it, discord.Member | discord.User)),
        attachment=next(
            (_attachment(it) for it in given if isinstance(it, discord.Attachment)), None
        ),
    )


def _names(people: Iterable[discord.User | discord.Member]) -> dict[str, str]:
    return {f"discord:{person.id}": person.display_name for person in people}


def _attachment(attachment: discord.Attachment) -> Attachment:
    async def read() -> bytes:
        try:
            return await attachment.read()
        except NETWORK_ERRORS:
            raise UserError("Discord would not give me that file. Please send it again.") from None

    return Attachment(attachment.filename, attachment.size, read)


def menu_request(
    interaction: discord.Interaction, command: str, target: discord.Message
) -> Request:
    """Describe a command chosen from a message's menu."""
    parts = (target.content, *(snapshot.content for snapshot in target.message_snapshots))
    author = f"discord:{target.author.id}" if is_own_words(target) else None
    replied = Replied("\n".join(filter(None, parts)), author)
    return replace(command_request(interaction, command, {}), replied=replied)


def press_request(interaction: discord.Interaction, token: str, typed: str = "") -> Request:
    """Describe a press of the button that carries `token`, with any text that it asked for."""
    return replace(_interaction_request(Action.PRESS, interaction), text=token, arguments=typed)


def channel_of(interaction: discord.Interaction) -> str | None:
    """The channel that an interaction counts toward, or None in a direct chat."""
    in_server = interaction.guild_id is not None
    return _league_channel(interaction.channel, interaction.channel_id) if in_server else None


def _interaction_request(action: Action, interaction: discord.Interaction) -> Request:
    request = _request(action, interaction, interaction.user, channel_of(interaction))
    rights = interaction.permissions
    return replace(
        request, admin=rights.administrator or rights.manage_guild or rights.manage_channels
    )


def _request(
    action: Action,
    event: discord.Message | discord.Interaction,
    person: discord.User | discord.Member,
    channel: str | None,
) -> Request:
    return Request(
        action=action,
        event=f"discord:{event.id}",
        player=f"discord:{person.id}",
        name=person.display_name,
        time=event.created_at,
        channel=channel,
        username=person.name,
        server=f"discord:server:{event.guild.id}" if event.guild else None,
        # An answer typed in a channel would be seen by everyone there.
        can_answer=channel is None,
    )


def _league_channel(channel: object, channel_id: int | None) -> str:
    """Name a channel; a thread counts toward its parent."""
    return f"discord:{channel.parent_id if isinstance(channel, discord.Thread) else channel_id}"
