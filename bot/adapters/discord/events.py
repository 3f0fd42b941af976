"""Turns Discord's events into requests."""

from collections.abc import Mapping
from dataclasses import replace

import discord

from bot.chat import Action, Replied, Request

SPOKEN_TYPES = (discord.MessageType.default, discord.MessageType.reply)


def is_own_words(message: discord.Message) -> bool:
    """Whether a person wrote this, and not a bot, a webhook, Discord or a forward."""
    return (
        message.type in SPOKEN_TYPES
        and not (message.author.bot or message.author.system or message.webhook_id)
        and not message.message_snapshots
    )


def is_direct(message: discord.Message) -> bool:
    """Whether a message is in a direct chat."""
    # Not `message.guild is None`, which also holds in a server that is not cached yet.
    return isinstance(message.channel, discord.DMChannel)


def message_request(message: discord.Message) -> Request:
    """Describe something that a person said."""
    channel = None if is_direct(message) else _league_channel(message.channel, message.channel.id)
    request = _request(Action.MESSAGE, message, message.author, channel)
    return replace(request, message=str(message.id), text=message.content)


def command_request(
    interaction: discord.Interaction, command: str, arguments: Mapping[str, str]
) -> Request:
    """Describe a slash command."""
    request = _interaction_request(Action.COMMAND, interaction)
    return replace(request, command=command, arguments=arguments)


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
    return _request(action, interaction, interaction.user, channel_of(interaction))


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
        # An answer typed in a channel would be seen by everyone there.
        can_answer=channel is None,
    )


def _league_channel(channel: object, channel_id: int | None) -> str:
    """Name a channel; a thread counts toward its parent."""
    return f"discord:{channel.parent_id if isinstance(channel, discord.Thread) else channel_id}"
