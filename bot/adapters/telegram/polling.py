"""Long polling that confirms an update only after its writes are committed."""

import asyncio
import logging
import time
from collections.abc import Awaitable
from contextlib import suppress
from typing import TypeVar

from telegram.error import Conflict, InvalidToken, TelegramError

from bot.adapters.telegram.client import BAD_TOKEN, Client, RawUpdate
from bot.adapters.telegram.intake import Intake
from bot.adapters.telegram.pacing import back_off, pause_after
from bot.assistant import RetryLaterError
from bot.chat import PlatformError

logger = logging.getLogger(__name__)

POLL_SECONDS = 25
FULL_BATCH = 100
SHORTEST_EMPTY_POLL = 0.1  # for a server that does not hold a poll open
LAST_CONFIRMATION_SECONDS = 2.0
MAX_STORAGE_PAUSE = 5.0

Outcome = TypeVar("Outcome")


async def unless_stopped(work: Awaitable[Outcome], stop: asyncio.Event) -> Outcome | None:
    """Await `work`, but abandon it and return None as soon as `stop` is set."""
    working, stopping = asyncio.ensure_future(work), asyncio.ensure_future(stop.wait())
    try:
        await asyncio.wait((working, stopping), return_when=asyncio.FIRST_COMPLETED)
        return working.result() if working.done() else None
    finally:
        working.cancel()
        stopping.cancel()
        await asyncio.gather(working, stopping, return_exceptions=True)


class Poller:
    """Feeds updates to the intake. Asking for an offset confirms all before it."""

    def __init__(self, client: Client, intake: Intake, stop: asyncio.Event) -> None:
        self._client = client
        self._intake = intake
        self._stop = stop
        self._offset: int | None = None
        self._last_taken: int | None = None
        self._server_repeats = False
        self.is_behind = True  # until all that waited at the start, or in an outage, is stored

    async def run(self) -> None:
        while not self._stop.is_set():
            updates = await unless_stopped(self._fetch(), self._stop) or ()
            taken = await asyncio.gather(*map(self._take_in_turn, updates))
            for update in updates[: [*taken, False].index(False)]:
                self._last_taken = update["update_id"]
                self._offset = update["update_id"] + 1
            if len(updates) < FULL_BATCH and not self._stop.is_set():
                self.is_behind = False
        await self._confirm()

    async def _fetch(self) -> list[RawUpdate]:
        began = time.monotonic()
        updates = await self._poll()
        if not updates:
            # Ids restart at random after a quiet week, and a stale offset would hide lower ones.
            if not self._server_repeats:
                self._offset = None
            await asyncio.sleep(began + SHORTEST_EMPTY_POLL - time.monotonic())
        return self._without_repeats(updates)

    def _without_repeats(self, updates: list[RawUpdate]) -> list[RawUpdate]:
        """Cope with a server that sends confirmed updates again when it is given no offset."""
        ids = [update["update_id"] for update in updates]
        if self._offset is not None or self._last_taken is None or self._last_taken not in ids:
            return updates
        self._server_repeats = True
        self._offset = self._last_taken + 1
        return updates[ids.index(self._last_taken) + 1 :]

    async def _poll(self) -> list[RawUpdate]:
        pauses = back_off()
        while True:
            seconds = 0 if self.is_behind else POLL_SECONDS
            try:
                return await self._client.get_raw_updates(self._offset, seconds)
            except InvalidToken:
                raise PlatformError(BAD_TOKEN) from None
            except TelegramError as error:
                self.is_behind = True
                logger.warning("Could not fetch Telegram's updates, and will try again: %s", error)
                if isinstance(error, Conflict) and "webhook" in error.message.lower():
                    with suppress(TelegramError):
                        await self._client.delete_webhook()
                await asyncio.sleep(pause_after(error, next(pauses)))

    async def _take_in_turn(self, update: RawUpdate) -> bool:
        async with self._intake.turn(update):
            return await self._take(update)

    async def _take(self, update: RawUpdate) -> bool:
        """Wait for storage to take an update, and return False if the bot stops first."""
        pauses = back_off()
        while not self._stop.is_set():
            try:
                await self._intake.take(update)
            except RetryLaterError as error:
                logger.warning("Cannot store a Telegram update yet, and will try again: %s", error)
                pause = min(next(pauses), MAX_STORAGE_PAUSE)
                await unless_stopped(asyncio.sleep(pause), self._stop)
            else:
                return True
        return False

    async def _confirm(self) -> None:
        if self._offset is None:
            return
        try:
            async with asyncio.timeout(LAST_CONFIRMATION_SECONDS):
                await self._client.get_raw_updates(self._offset, 0)
        except (TelegramError, TimeoutError):
            logger.warning("Could not confirm the last updates; Telegram will send them again")
