"""Reads what Discord sends as events."""

import re
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import datetime
from typing import Any

import discord

from bot.adapters.discord.transport import NETWORK_ERRORS
from bot.chat.events import Attachment, Deleted, Edited, Pressed, Replied, Said, Sender, Typed
from bot.chat.reply import UserError
from bot.parsing.shares.official_app import APP

SPOKEN_TYPES = (discord.MessageType.default, discord.MessageType.reply)
Person = discord.User | discord.Member


def is_own_words(message: discord.Message) -> bool:
    """Return whether a person wrote this, and not a bot, a webhook, Discord or a forward."""
    return (
        message.type in SPOKEN_TYPES
        and not (message.author.bot or message.author.system or message.webhook_id)
        and not message.message_snapshots
    )


def may_hold_results(message: discord.Message) -> bool:
    is_app = f"discord:{message.author.id}" == APP and not is_direct(message)
    return is_app or is_own_words(message)


def is_direct(message: discord.Message) -> bool:
    # Not `message.guild is None`, which also holds in a server that is not cached yet.
    return isinstance(message.channel, discord.DMChannel)


def said(message: discord.Message, channel: str | None = None) -> Said:
    """Read a message. One that can hold nobody's result is given no text and no files."""
    if not (channel or is_direct(message)):
        channel = _league_channel(message.channel, message.channel.id)
    counts = may_hold_results(message)
    return Said(
        id=f"discord:{message.id}",
        time=message.edited_at or message.created_at,
        channel=channel,
        server=server_id(message.guild),
        sender=_sender(message.author, channel),
        message=str(message.id),
        text=message.content if counts else "",
        attachments=_attachments(message.attachments if counts else ()),
        names=_names(message.mentions),
        to_bot=_without_mention(message) if is_own_words(message) else None,
    )


def _without_mention(message: discord.Message) -> str | None:
    """Return the rest of a message that names the bot or its role. A reply's ping does not."""
    if not (guild := message.guild) or not guild.me or "<@" not in message.content:
        return None
    role = f"|&{guild.self_role.id}" if guild.self_role else ""
    rest, mentions = re.subn(rf"<@(?:!?{guild.me.id}{role})>[,:]?", "", message.content)
    return rest if mentions else None


def edited(message: discord.Message) -> Edited:
    now = said(message)
    checksum = zlib.crc32(message.content.encode(errors="replace"))
    facts: dict[str, Any] = vars(now) | {"id": f"{now.id}:{now.time.isoformat()}:{checksum}"}
    del facts["to_bot"]
    return Edited(**facts, sent=message.created_at)


def deleted(
    channel: object, channel_id: int, messages: Iterable[int], time: datetime, in_bulk: bool
) -> Deleted:
    league, ids = _league_channel(channel, channel_id), tuple(map(str, messages))
    return Deleted(time=time, channel=league, messages=ids, in_bulk=in_bulk)


def typed(interaction: discord.Interaction, command: str, arguments: Mapping[str, str]) -> Typed:
    """Read a slash command."""
    given = [value for _, value in interaction.namespace]
    return Typed(
        id=f"discord:{interaction.id}",
        time=interaction.created_at,
        channel=channel_of(interaction),
        server=server_id(interaction.guild),
        sender=_invoker(interaction),
        command=command,
        arguments=arguments,
        names=_names(value for value in given if isinstance(value, Person)),
        attachments=_attachments(value for value in given if isinstance(value, discord.Attachment)),
    )


def aimed(interaction: discord.Interaction, command: str, target: discord.Message) -> Typed:
    """Read a command that was chosen from a message's menu."""
    parts = (target.content, *(snapshot.content for snapshot in target.message_snapshots))
    author = f"discord:{target.author.id}" if is_own_words(target) else None
    files = _attachments(target.attachments)
    by_bot = target.author == interaction.client.user
    replied = Replied("\n".join(filter(None, parts)), author, by_bot, attachments=files)
    return replace(typed(interaction, command, {}), replied=replied)


def pressed(interaction: discord.Interaction, token: str, answer: str) -> Pressed:
    return Pressed(
        id=f"discord:{interaction.id}",
        time=interaction.created_at,
        channel=channel_of(interaction),
        server=server_id(interaction.guild),
        sender=_invoker(interaction),
        token=token,
        answer=answer,
    )


def channel_of(interaction: discord.Interaction) -> str | None:
    """Return the channel that an interaction counts toward, or None in a direct chat."""
    in_server = interaction.guild_id is not None
    return _league_channel(interaction.channel, interaction.channel_id) if in_server else None


def server_id(guild: discord.Guild | None) -> str | None:
    return f"discord:server:{guild.id}" if guild else None


def _invoker(interaction: discord.Interaction) -> Sender:
    rights = interaction.permissions
    is_admin = rights.administrator or rights.manage_guild or rights.manage_channels
    return _sender(interaction.user, channel_of(interaction), is_admin)


def _sender(person: Person, channel: str | None, admin: bool = False) -> Sender:
    # An answer typed in a channel would be seen by everyone there.
    can_answer = channel is None
    return Sender(
        f"discord:{person.id}", person.display_name, person.name, admin, can_answer=can_answer
    )


def _names(people: Iterable[Person]) -> dict[str, str]:
    return {f"discord:{person.id}": person.display_name for person in people}


def _attachments(files: Iterable[discord.Attachment]) -> tuple[Attachment, ...]:
    return tuple(map(_attachment, files))


def _attachment(file: discord.Attachment) -> Attachment:
    async def read() -> bytes:
        try:
            return await file.read()
        except NETWORK_ERRORS:
            raise UserError("Discord would not give me that file. Please send it again.") from None

    return Attachment(
        file.filename, file.size, read, (file.content_type or "").startswith("image/")
    )


def _league_channel(channel: object, channel_id: int | None) -> str:
    """Name a channel; a thread counts toward its parent."""
    return f"discord:{channel.parent_id if isinstance(channel, discord.Thread) else channel_id}"
