"""Takes one update: commits its writes, then leaves its replies to the backlog."""

import asyncio
import logging
from contextlib import AbstractAsyncContextManager
from functools import partial
from typing import Any

from telegram import Update

from bot.adapters.ordering import Ordering
from bot.adapters.telegram.backlog import Backlog, Ticket
from bot.adapters.telegram.client import Client, RawUpdate
from bot.adapters.telegram.delivery import Delivery
from bot.adapters.telegram.events import Incoming, Source, read
from bot.adapters.telegram.messages import Outgoing, sentence, unpack
from bot.adapters.telegram.pacing import FIRST_PAUSE
from bot.adapters.telegram.sending import Address, Sender
from bot.assistant import Assistant, RetryLaterError
from bot.chat import Audience, Request

logger = logging.getLogger(__name__)

TRIES = 3
DEAD_LINK = "That link is for someone else, or it has expired. Send your command here instead."
FORWARDED = "I don't read forwarded messages. Copy the text and paste it here instead."
ANONYMOUS = "I can't tell who you are while you post as a group or channel: ask me directly."


class Intake:
    """What every way of receiving updates has in common."""

    def __init__(
        self, assistant: Assistant, client: Client, sender: Sender, backlog: Backlog
    ) -> None:
        self._assistant = assistant
        self._client = client
        self._sender = sender
        self._backlog = backlog
        self._ordering = Ordering()

    def turn(self, update: RawUpdate) -> AbstractAsyncContextManager[None]:
        """Keeps a chat's and a person's updates in order. Pastes need not wait for each other."""
        body: Any = next((it for it in update.values() if isinstance(it, dict)), {})
        try:
            chat = (body.get("message") or body)["chat"]["id"]
            keys = [chat, body.get("from", {}).get("id"), body.get("migrate_to_chat_id")]
            is_plain = chat < 0 and not body.get("text", "/").lstrip().startswith("/")
            return self._ordering.turn(
                [int(it) for it in keys if it], shared=is_plain and "message" in update
            )
        except (AttributeError, KeyError, TypeError, ValueError):
            return self._ordering.turn([])

    async def take(self, update: RawUpdate) -> None:
        """Return when the update may be confirmed; raise `RetryLaterError` if it may not."""
        for tries in range(1, TRIES + 1):
            try:
                return await self._route(Update.de_json(update, self._client))
            except RetryLaterError:
                raise
            except Exception:
                if tries < TRIES:
                    await asyncio.sleep(FIRST_PAUSE)
                else:
                    logger.exception("Set aside Telegram update %s", update["update_id"])
        return None

    async def _route(self, update: Update) -> None:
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
            self._say(incoming, [sentence(ANONYMOUS)], delete=self._may_spoil(incoming.request))
        else:
            response = await self._assistant.accept(incoming.request)
            delivery = Delivery(self._assistant, self._sender, incoming, response)
            self._backlog.start((incoming.user, delivery.address.chat), delivery.run)

    def _is_public(self, request: Request) -> bool:
        """Whether a command can be answered to the group without knowing who asked."""
        return self._assistant.audience(request) is Audience.CHANNEL

    def _may_spoil(self, request: Request) -> bool:
        """Judge by the command's declaration, since accepting it would write."""
        return self._assistant.spoils(request)

    def _say(self, incoming: Incoming, messages: list[Outgoing], *, delete: bool = False) -> None:
        async def job(ticket: Ticket) -> None:
            if delete:
                await self._sender.delete(incoming.chat, incoming.message)
            await ticket.wait()
            for message in messages:
                await self._sender.send(Address(incoming.chat, incoming.topic), message)

        self._backlog.start((incoming.user, incoming.chat), job)

    async def _dismiss(self, query: str, _: Ticket) -> None:
        await self._sender.answer(query)
