"""What the bot can do in a channel besides answering: post in it, and read past messages."""

import heapq
import logging
import re
from collections.abc import AsyncIterator
from contextlib import suppress
from datetime import datetime
from functools import partial

import aiohttp
import discord

from bot.adapters.discord import events
from bot.adapters.discord.messages import compose
from bot.adapters.discord.transport import NETWORK_ERRORS
from bot.chat.ids import bare_id
from bot.chat.platform import PastMessage, Platform, Posted, UndeliverableError
from bot.chat.reply import Reaction, Reply, UserError

NO_INTENT = (
    "Admins: I can't read pastes here, so results need the submit command. To mend that, whoever "
    "runs this bot must turn on Message Content Intent in Discord's Developer Portal, and unset "
    "WORDLE_COACH_DISCORD_MESSAGE_CONTENT."
)
NO_VIEW = (
    "Admins: I can't see this channel's messages, so results need the submit command. To mend "
    "that, give me the View Channel permission here."
)
NO_HISTORY = "I need the View Channel and Read Message History permissions in this channel."
CUT_SHORT = "Discord stopped giving me the history. What I read is kept, and I will carry on later."

log = logging.getLogger(__name__)


class Discord(Platform):
    shows_past = True

    def __init__(self, client: discord.Client) -> None:
        self._client = client

    def _channel(self, channel: str) -> object:
        return self._client.get_channel(int(bare_id(channel)))

    def serves(self, channel: str) -> bool:
        # A channel on another process's shard is not in this one's cache.
        return not self._client.is_closed() and self._channel(channel) is not None

    async def post(self, channel: str, reply: Reply, thread: str | None = None) -> Posted | None:
        place = self._client.get_partial_messageable(int(bare_id(channel)))
        posted = None
        try:
            for message in compose(reply):
                # Every other `@` was defused, so these are the reply's own pings.
                pinged = [discord.Object(user) for user in re.findall(r"<@(\d+)>", message.text)]
                mentions = discord.AllowedMentions.none().merge(
                    discord.AllowedMentions(users=pinged)
                )
                sent = await message.send_with(place.send, allowed_mentions=mentions)
                posted = Posted(channel, str(sent.id))
        except (discord.HTTPException, aiohttp.ClientConnectorError) as error:
            raise UndeliverableError(str(error)) from error
        except NETWORK_ERRORS as error:
            log.warning("A post in %s may not have arrived: %s", channel, error)
            return None
        return posted

    async def edit(self, posted: Posted, reply: Reply) -> bool:
        place = self._client.get_partial_messageable(int(bare_id(posted.channel)))
        [message] = compose(reply)
        try:
            await message.edit_with(place.get_partial_message(int(posted.message)).edit)
        except NETWORK_ERRORS as error:
            log.warning("Could not edit a post in %s: %s", posted.channel, error)
            return False
        return True

    async def cannot_read(self, channel: str) -> str:
        if not self._client.intents.message_content:
            return NO_INTENT
        return "" if self._rights(channel).view_channel else NO_VIEW

    def _rights(self, channel: str) -> discord.Permissions:
        place = self._channel(channel)
        if isinstance(place, discord.abc.GuildChannel) and place.guild.me:
            return place.permissions_for(place.guild.me)
        return discord.Permissions.none()

    async def past_messages(
        self, channel: str, since: datetime | None
    ) -> AsyncIterator[PastMessage]:
        # Without either of these Discord gives no error, just nothing.
        if not self._client.intents.message_content:
            raise UserError(NO_INTENT)
        if not (self._rights(channel).view_channel and self._rights(channel).read_message_history):
            raise UserError(NO_HISTORY)
        try:
            async for message in _merged(await _sources(self._channel(channel), since), since):
                yield PastMessage(
                    events.said(message, channel), message.created_at, partial(_react, message)
                )
        except NETWORK_ERRORS as error:
            log.warning("Could not read the history of %s: %s", channel, error)
            raise UserError(CUT_SHORT) from None


async def _sources(channel: object, since: datetime | None) -> dict[int, discord.abc.Messageable]:
    """Return the channel and each thread that may have news, by id."""
    threads: list[discord.Thread] = []
    if isinstance(channel, discord.TextChannel | discord.ForumChannel):
        threads += channel.threads
        with suppress(discord.Forbidden):
            async for thread in channel.archived_threads(limit=None):
                if since and thread.archive_timestamp < since:
                    break
                threads.append(thread)
    sources: dict[int, discord.abc.Messageable] = {thread.id: thread for thread in threads}
    return sources | ({0: channel} if isinstance(channel, discord.abc.Messageable) else {})


async def _merged(
    sources: dict[int, discord.abc.Messageable], since: datetime | None
) -> AsyncIterator[discord.Message]:
    """Yield messages oldest first, opening a thread only when its id's time is reached."""
    pages = {
        key: source.history(limit=None, after=since, oldest_first=True)
        for key, source in sources.items()
    }
    waiting: list[tuple[int, int, discord.Message | None]] = [
        (key, key, None) for key in sorted(pages)
    ]
    while waiting:
        _, key, message = heapq.heappop(waiting)
        if message:
            yield message
        try:
            if following := await anext(pages[key], None):
                heapq.heappush(waiting, (following.id, key, following))
        except (discord.Forbidden, discord.NotFound):
            if not key:
                raise  # a private or deleted thread is no reason to stop


async def _react(message: discord.Message, reaction: Reaction) -> None:
    with suppress(*NETWORK_ERRORS):
        await message.add_reaction(reaction.value)
