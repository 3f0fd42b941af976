"""Long polling that confirms an update only after its writes are committed."""

import asyncio
import logging
import time
from contextlib import suppress

from telegram.error import Conflict, InvalidToken, TelegramError
from tenacity import AsyncRetrying, retry, retry_if_exception_type

from bot.adapters.stopping import unless_stopped
from bot.adapters.telegram.client import BAD_TOKEN, Client, RawUpdate
from bot.adapters.telegram.intake import Intake
from bot.adapters.telegram.pacing import back_off
from bot.assistant import RetryLaterError
from bot.chat.platform import PlatformError

log = logging.getLogger(__name__)

POLL_SECONDS = 25
FULL_BATCH = 100
SHORTEST_EMPTY_POLL = 0.1  # for a server that does not hold a poll open
LAST_CONFIRMATION_SECONDS = 2.0
MAX_STORAGE_PAUSE = 5.0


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
        """Drop confirmed updates, which some servers send again when given no offset."""
        ids = [update["update_id"] for update in updates]
        if self._offset is not None or self._last_taken is None or self._last_taken not in ids:
            return updates
        self._server_repeats = True
        self._offset = self._last_taken + 1
        return updates[ids.index(self._last_taken) + 1 :]

    @retry(retry=retry_if_exception_type(TelegramError), wait=back_off)
    async def _poll(self) -> list[RawUpdate]:
        seconds = 0 if self.is_behind else POLL_SECONDS
        try:
            return await self._client.get_raw_updates(self._offset, seconds)
        except InvalidToken:
            raise PlatformError(BAD_TOKEN) from None
        except TelegramError as error:
            self.is_behind = True
            log.warning("Could not fetch Telegram's updates, and will try again: %s", error)
            if isinstance(error, Conflict) and "webhook" in error.message.lower():
                with suppress(TelegramError):
                    await self._client.delete_webhook()
            raise

    async def _take_in_turn(self, update: RawUpdate) -> bool:
        """Wait for storage to take an update, and return False if the bot stops first."""
        async with self._intake.turn(update):
            return await AsyncRetrying(
                retry=retry_if_exception_type(RetryLaterError),
                wait=lambda state: min(back_off(state), MAX_STORAGE_PAUSE),
                sleep=lambda seconds: unless_stopped(asyncio.sleep(seconds), self._stop),
            )(self._take, update)

    async def _take(self, update: RawUpdate) -> bool:
        if self._stop.is_set():
            return False
        try:
            await self._intake.take(update)
        except RetryLaterError as error:
            log.warning("Cannot store a Telegram update yet, and will try again: %s", error)
            raise
        return True

    async def _confirm(self) -> None:
        if self._offset is None:
            return
        try:
            async with asyncio.timeout(LAST_CONFIRMATION_SECONDS):
                await self._client.get_raw_updates(self._offset, 0)
        except (TelegramError, TimeoutError):
            log.warning("Could not confirm the last updates; Telegram will send them again")
