"""A webhook that answers 200 only after an update's writes are committed."""

import asyncio
import hmac
import logging
from contextlib import suppress

from aiohttp import web
from telegram.error import BadRequest, InvalidToken, TelegramError
from tenacity import retry, retry_if_exception_type

from bot.adapters.listening import listening
from bot.adapters.stopping import unless_stopped
from bot.adapters.telegram.client import BAD_TOKEN, WANTED, Client
from bot.adapters.telegram.intake import Intake
from bot.adapters.telegram.pacing import back_off
from bot.assistant import RetryLaterError
from bot.chat.platform import PlatformError
from bot.settings import Settings

SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
BACKLOG_SECONDS = 300
MAX_CONNECTIONS = 100  # the most that Telegram opens

log = logging.getLogger(__name__)


class Webhook:
    def __init__(
        self, client: Client, intake: Intake, settings: Settings, stop: asyncio.Event
    ) -> None:
        self._client = client
        self._intake = intake
        self._settings = settings
        self._secret = settings.webhook_secret
        self._stop = stop
        self.is_behind = True

    async def run(self) -> None:
        """Receive updates until stopped. The webhook stays set, as other processes may serve it."""
        # Any path will do, as a proxy may or may not pass on the public one.
        routes = [web.post("/{path:.*}", self._receive)]
        host, port = self._settings.http_host, self._settings.telegram_webhook_port
        async with listening(routes, host, port):
            await unless_stopped(self._register(), self._stop)
            await unless_stopped(self._wait_for_backlog(), self._stop)
            await self._stop.wait()

    async def _wait_for_backlog(self) -> None:
        """Wait until no update is pending, or give up in time: a busy bot always has some."""
        for _ in range(BACKLOG_SECONDS):
            with suppress(TelegramError):
                if not await self._client.updates_waiting():
                    break
            await asyncio.sleep(1)
        self.is_behind = False

    @retry(retry=retry_if_exception_type(TelegramError), wait=back_off)
    async def _register(self) -> None:
        try:
            await self._client.set_webhook(
                self._settings.telegram_webhook_url or "",
                max_connections=MAX_CONNECTIONS,
                allowed_updates=WANTED,
                secret_token=self._secret,
            )
        except InvalidToken:
            raise PlatformError(BAD_TOKEN) from None
        except BadRequest as error:
            raise PlatformError(
                f"Telegram refused the webhook ({error.message}): "
                "check WORDLE_COACH_TELEGRAM_WEBHOOK_URL."
            ) from None
        except TelegramError as error:
            log.warning("Could not set Telegram's webhook, and will try again: %s", error)
            raise

    async def _receive(self, request: web.Request) -> web.Response:
        offered = request.headers.get(SECRET_HEADER, "").encode(errors="replace")
        if not hmac.compare_digest(offered, self._secret.encode()):
            raise web.HTTPForbidden
        update = None
        with suppress(ValueError, LookupError, RecursionError):
            update = await request.json()
        if not (isinstance(update, dict) and "update_id" in update):
            raise web.HTTPBadRequest
        try:
            async with self._intake.turn(update):
                await self._intake.take(update)
        except RetryLaterError as error:
            log.warning("Cannot store a Telegram update yet, so it will come again: %s", error)
            raise web.HTTPServiceUnavailable from None
        return web.Response()
