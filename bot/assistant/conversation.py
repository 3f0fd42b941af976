"""What carries from one message to the next: open questions, buttons and held replies."""

from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import replace
from datetime import timedelta
from typing import TYPE_CHECKING

from bot.assistant.refusals import RetryLaterError, storage_trouble
from bot.chat import Audience, Reply, Request, UserError
from bot.store import Store
from bot.store.models import StoreError, Ticket, UnavailableError

if TYPE_CHECKING:
    from bot.store.session import Session

TICKETS_KEPT = timedelta(days=1)
# A held reply shares the tickets' table with command lines, but must never run as one.
HELD = "#held "
ASKS = "#asks "  # then a prompt, and on the next line what the answer completes


class Conversation:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def open_question(self, request: Request) -> str | None:
        # A script is never asked anything, and `find` must not wait for the database to load.
        if request.operator and not request.can_answer:
            return None
        async with self._store.read() as session:
            return await session.dialogue.question(request.player, request.time)

    async def close_question(self, request: Request, asked: str) -> None:
        """Close the question, unless another has taken its place."""
        if await self.open_question(request) == asked:
            async with self._store.write() as session:
                await session.dialogue.drop_question(request.player)

    async def pressed(self, request: Request) -> Ticket:
        async with self._store.read() as session:
            ticket = await session.dialogue.ticket(request.text, request.time)
        if ticket is None or ticket.content.startswith(HELD):
            raise UserError("That button has expired. Please ask me again.")
        if ticket.player not in (request.player, request.channel):
            raise UserError("That button is for the person who asked.")
        return ticket

    async def prepared(self, request: Request, audience: Audience, reply: Reply) -> Reply:
        """Store the reply's question, and give each button its token."""
        if reply.question and not request.can_answer:
            reply = replace(reply, question=None, refused="error" in reply.data)
        if reply.question:
            async with self._store.write() as session:
                await session.dialogue.ask(request.player, reply.question.line, request.time)
        if request.operator or not reply.buttons:
            return replace(reply, buttons=())
        # Everyone who can see a public reply may turn its pages.
        owner = (audience is Audience.CHANNEL and request.channel) or request.player
        wanted = [
            Ticket(owner, f"{ASKS}{it.asks}\n{it.line}" if it.asks else it.line, it.revision)
            for row in reply.buttons
            for it in row
        ]
        try:
            async with self._store.write() as session:
                tokens = iter(await session.dialogue.issue(wanted, request.time + TICKETS_KEPT))
        except UnavailableError:
            return replace(reply, buttons=())
        rows = [tuple(replace(it, token=next(tokens)) for it in row) for row in reply.buttons]
        return replace(reply, buttons=tuple(rows))

    async def hold(self, request: Request, payload: str) -> str:
        """Keep a reply that could not be delivered, and return the token that releases it."""
        ticket = Ticket(request.player, HELD + payload)
        async with retryable(self._store.write()) as session:
            return (await session.dialogue.issue([ticket], request.time + TICKETS_KEPT))[0]

    async def release(self, request: Request, token: str) -> str | None:
        async with retryable(self._store.read()) as session:
            ticket = await session.dialogue.ticket(token, request.time) if token.isalnum() else None
        if ticket and ticket.player == request.player and ticket.content.startswith(HELD):
            return ticket.content.removeprefix(HELD)
        return None

    async def first_time(self, request: Request, topic: str) -> bool:
        """True once for each player, channel and topic."""
        async with retryable(self._store.write()) as session:
            return await session.dialogue.first_time(request.player, request.channel or "", topic)

    async def recall(self, key: str) -> str | None:
        async with retryable(self._store.read()) as session:
            return await session.dialogue.recall(key)

    async def remember(self, key: str, value: str) -> None:
        async with retryable(self._store.write()) as session:
            await session.dialogue.remember(key, value)


@asynccontextmanager
async def retryable(opening: AbstractAsyncContextManager["Session"]) -> AsyncIterator["Session"]:
    try:
        async with opening as session:
            yield session
    except (UnavailableError, StoreError) as error:
        raise RetryLaterError(storage_trouble(error)) from error
