"""Takes one update: commits its writes, then leaves its replies to the backlog."""

import asyncio
import logging
from contextlib import AbstractAsyncContextManager
from functools import partial
from typing import Any

from telegram import Update
from tenacity import AsyncRetrying, retry_if_not_exception_type, stop_after_attempt, wait_fixed

from bot.adapters.ordering import Ordering
from bot.adapters.telegram.backlog import Backlog, Slot
from bot.adapters.telegram.client import Client, RawUpdate
from bot.adapters.telegram.delivery import Delivery
from bot.adapters.telegram.events import Incoming, Source, read
from bot.adapters.telegram.messages import Outgoing, sentence, unpack
from bot.adapters.telegram.pacing import FIRST_PAUSE
from bot.adapters.telegram.sending import Address, Sender
from bot.assistant import Assistant, RetryLaterError
from bot.chat import Audience, Request

log = logging.getLogger(__name__)

MAX_TRIES = 3
DEAD_LINK = "That link is for someone else, or it has expired. Send your command here instead."
FORWARDED = "I don't read forwarded messages. Copy the text and paste it here instead."
ANONYMOUS = "I can't tell who you are while you post as a group or channel: ask me directly."


class Intake:
    """Takes the updates that the poller or the webhook receives."""

    def __init__(
        self, assistant: Assistant, client: Client, sender: Sender, backlog: Backlog
    ) -> None:
        self._assistant = assistant
        self._client = client
        self._sender = sender
        self._backlog = backlog
        self._ordering = Ordering()

    def turn(self, update: RawUpdate) -> AbstractAsyncContextManager[None]:
        """Wait for the chat's and the person's earlier updates. Pastes can overlap each other."""
        body: Any = next((part for part in update.values() if isinstance(part, dict)), {})
        try:
            chat = (body.get("message") or body)["chat"]["id"]
            keys = [chat, body.get("from", {}).get("id"), body.get("migrate_to_chat_id")]
            is_plain = chat < 0 and not body.get("text", "/").lstrip().startswith("/")
            return self._ordering.turn(
                [int(key) for key in keys if key], shared=is_plain and "message" in update
            )
        except (AttributeError, KeyError, TypeError, ValueError):
            return self._ordering.turn([])

    async def take(self, update: RawUpdate) -> None:
        """Return when the update may be confirmed; raise `RetryLaterError` if it may not."""
        try:
            await AsyncRetrying(
                retry=retry_if_not_exception_type((RetryLaterError, asyncio.CancelledError)),
                wait=wait_fixed(FIRST_PAUSE),
                stop=stop_after_attempt(MAX_TRIES),
                reraise=True,
            )(self._route, update)
        except RetryLaterError:
            raise
        except Exception:
            log.exception("Set aside Telegram update %s", update["update_id"])

    async def _route(self, raw: RawUpdate) -> None:
        update = Update.de_json(raw, self._client)
        incoming = read(update, self._client.bot, self._assistant.knows)
        if incoming is None:
            if query := update.callback_query:
                self._backlog.start(query.id, partial(self._dismiss, query.id))
        elif incoming.source is Source.START_LINK:
            payload = await self._assistant.conversation.release(
                incoming.request, str(incoming.request.arguments)
            )
            self._say(incoming, unpack(payload) if payload else [sentence(DEAD_LINK)])
        elif incoming.source is Source.FORWARD:
            self._say(incoming, [sentence(FORWARDED)])
        elif incoming.source is Source.ANONYMOUS and not self._is_public(incoming.request):
            spoils = self._assistant.spoils(incoming.request)
            self._say(incoming, [sentence(ANONYMOUS)], delete=spoils)
        else:
            response = await self._assistant.accept(incoming.request)
            delivery = Delivery(self._assistant, self._sender, incoming, response)
            self._backlog.start((incoming.user, delivery.address.chat), delivery.run)

    def _is_public(self, request: Request) -> bool:
        """Return whether a command can be answered to the group without knowing who asked."""
        return self._assistant.audience(request) is Audience.CHANNEL

    def _say(self, incoming: Incoming, messages: list[Outgoing], *, delete: bool = False) -> None:
        async def job(slot: Slot) -> None:
            if delete:
                await self._sender.delete(incoming.chat, incoming.message)
            await slot.wait()
            for message in messages:
                await self._sender.send(Address(incoming.chat, incoming.topic), message)

        self._backlog.start((incoming.user, incoming.chat), job)

    async def _dismiss(self, query: str, _: Slot) -> None:
        await self._sender.answer(query)
