"""Makes each scheduled post once, however many processes there are and however they restart."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Mapping
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from bot.chat.platform import Platform, UndeliverableError
from bot.commands.context import Services
from bot.commands.league import open_league
from bot.commands.standings.recaps import compose
from bot.league.schedule import posts_due
from bot.store.models import Channel

CHANNELS_AT_ONCE = 8
PAUSE_AFTER_FAILURE = timedelta(minutes=10)

log = logging.getLogger(__name__)


class Scheduler:
    def __init__(self) -> None:
        self._paused_until: dict[str, datetime] = {}
        self._room = asyncio.Semaphore(CHANNELS_AT_ONCE)

    async def post_due(self, services: Services) -> None:
        now = services.time
        self._paused_until = {key: end for key, end in self._paused_until.items() if end > now}
        latest: dict[str, dict[str, date]] = defaultdict(dict)
        async with services.store.read() as session:
            channels = await session.channels.scheduled()
            for (name, kind), day in (await session.channels.latest_posts()).items():
                latest[name][kind] = day
        await asyncio.gather(
            *(self._serve(services, channel, latest[channel.channel]) for channel in channels)
        )

    async def _serve(
        self, services: Services, channel: Channel, latest: Mapping[str, date]
    ) -> None:
        name, platform = channel.channel, services.platform_of(channel.channel)
        if not (platform and platform.serves(name)) or name in self._paused_until:
            return
        # A recap waits for the results that downtime has yet to give up.
        if platform.is_behind() or name in services.reading:
            return
        try:
            now = services.time.astimezone(ZoneInfo(channel.zone))
            for kind, day in posts_due(now, channel.recap, channel.reminder, latest):
                async with self._room:
                    await _post(services, platform, channel, kind, day)
        except Exception as error:
            is_fault = not isinstance(error, UndeliverableError)
            log.warning(
                "Could not post in %s, and will try again: %s", name, error, exc_info=is_fault
            )
            self._paused_until[name] = services.time + PAUSE_AFTER_FAILURE


async def _post(
    services: Services, platform: Platform, channel: Channel, kind: str, day: date
) -> None:
    """Claim a post and then make it, so that a crash can lose one but never repeat it."""
    reply = await compose(services, await open_league(services, channel), kind, day)
    async with services.store.write() as session:
        is_mine = await session.channels.claim_post(channel.channel, kind, day)
    if is_mine and reply:
        try:
            await platform.post(channel.channel, reply)
        except UndeliverableError:
            async with services.store.write() as session:
                await session.channels.release_post(channel.channel, kind, day)
            raise
