"""Runs one command, press or message: writes first, and leaves the thinking for afterwards."""

import inspect
from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING

from bot.assistant import routing
from bot.assistant.meaning import cancels, meaning_of
from bot.assistant.refusals import RetryLaterError, refusal, storage_trouble
from bot.chat import (
    Action,
    Audience,
    Platform,
    Question,
    Replies,
    Reply,
    Request,
    Response,
    Usage,
    UserError,
    line,
)
from bot.commands import league
from bot.commands.call import Call, Command
from bot.commands.table import BUTTON_COMMANDS
from bot.parsing.options import Values
from bot.parsing.shares import read_shares
from bot.settings import Settings
from bot.solver.service import BusyError, Solver
from bot.solver.variant import VariantError
from bot.store import Store
from bot.store.records import OvertakenError, ReplayedError, Ticket, UnavailableError

if TYPE_CHECKING:
    from bot.store.session import Session

TICKETS_KEPT = timedelta(days=1)
# A held reply shares the tickets' table with command lines, but must never run as one.
HELD = "#held "
ASKS = "#asks "  # then a prompt, and on the next line what the answer completes
ATTEMPTS = 20


class Assistant:
    def __init__(self, settings: Settings, store: Store, solver: Solver) -> None:
        self.settings = settings
        self.store = store
        self.solver = solver
        self.platforms: dict[str, Platform] = {}  # each adapter enters itself once connected

    @property
    def commands(self) -> Sequence[Command]:
        """The commands that a chat offers."""
        return routing.CHAT_COMMANDS

    def knows(self, name: str) -> bool:
        return routing.named(name, self.commands) is not None

    def variant_names(self) -> list[str]:
        return self.solver.catalog.names()

    def audience(self, request: Request) -> Audience:
        """Who will see the reply to a command; known before anything runs."""
        return routing.exposure(request)[0]

    def needs_admin(self, request: Request) -> bool:
        """Whether it matters to a command if its sender is an admin."""
        command = routing.named(request.command, self.commands)
        return bool(command and command.for_admins)

    def spoils(self, request: Request) -> bool:
        """Whether a command itself may hold words from a game."""
        return routing.exposure(request)[1]

    async def accept(self, request: Request) -> Response:
        """Commit the request's writes. Raises `RetryLaterError` if storage cannot take them."""
        request = routing.cleaned(request)
        audience, spoils = Audience.PLAYER, False
        if request.action is Action.COMMAND:
            audience, spoils = routing.exposure(request)
        elif request.action is Action.MESSAGE and request.channel and not request.operator:
            audience = Audience.CHANNEL
        try:
            audience, outcome = await self._write(request, audience)
        except UnavailableError as error:
            raise RetryLaterError(storage_trouble(error)) from error
        except ReplayedError:
            outcome = Reply()
        except (UserError, VariantError, BusyError) as error:
            outcome = refusal(error, audience, request.operator)
        except Exception as error:
            # A paste must not be lost to a passing fault, so its front end gets to try again.
            if request.action is Action.MESSAGE and not request.operator:
                raise
            outcome = refusal(error, audience, request.operator)
        return Response(audience, self._think(request, audience, outcome), spoils)

    async def _write(
        self, request: Request, audience: Audience
    ) -> tuple[Audience, Reply | Replies]:
        if request.action is Action.MESSAGE and audience is Audience.CHANNEL:
            call = self._call(request, Values())
            reading = read_shares(request.text, call.share_formats())
            return audience, await league.record(call, reading)
        asked, revision, is_answer = await self._open_question(request), None, False
        if asked and cancels(request.command or request.text):
            await self._close_question(request, asked)
            return audience, Reply((line("Cancelled. Nothing was changed."),))
        if request.action is Action.PRESS:
            ticket = await self._pressed(request)
            typed, revision = ticket.content, ticket.revision
            if typed.startswith(ASKS):
                prompt, _, typed = typed.removeprefix(ASKS).partition("\n")
                if not (answer := str(request.arguments).strip()):
                    return audience, Reply((line(prompt),), question=Question(typed, ""))
                typed = f"{typed} {answer}"
            request = routing.with_line(request, typed)
        elif request.action is Action.MESSAGE:
            call = self._call(request, Values())
            reading = read_shares(request.text, call.share_formats())
            typed, is_answer = await meaning_of(call, reading, asked)
            request = routing.with_line(request, typed)
        found = routing.route(request, request.action is Action.PRESS)
        call = self._call(replace(request, command=found.command.name), found.values, revision)
        # Tapping tiles is one way to answer, and an event that comes again is no new command.
        if asked and not (is_answer or found.command in BUTTON_COMMANDS or await call.replayed()):
            await self._close_question(request, asked)
        outcome = await _run(found, call)
        if asked and is_answer:
            outcome = self._closing(request, asked, outcome)
        return found.audience, outcome

    async def _open_question(self, request: Request) -> str | None:
        # A script is never asked anything, and `find` must not wait for the database to load.
        if request.operator and not request.can_answer:
            return None
        async with self.store.read() as session:
            return await session.dialogue.question(request.player, request.time)

    async def _close_question(self, request: Request, asked: str) -> None:
        """Close the question, unless another has taken its place."""
        if await self._open_question(request) == asked:
            async with self.store.write() as session:
                await session.dialogue.drop_question(request.player)

    async def _closing(self, request: Request, asked: str, outcome: Reply | Replies) -> Replies:
        """An answer closes its question only when it works, so that a slip can be retyped."""
        async for reply in _replies(outcome):
            if not (reply.refused or reply.progress or reply.question):
                await self._close_question(request, asked)
            yield reply

    def call_for(self, request: Request) -> Call:
        """What a handler needs, for work that no command started."""
        return self._call(routing.cleaned(request), Values())

    def _call(self, request: Request, values: Values, revision: int | None = None) -> Call:
        commands = routing.commands_for(request)
        return Call(
            request,
            values,
            self.settings,
            self.store,
            self.solver,
            commands,
            self.platforms,
            revision,
        )

    async def _pressed(self, request: Request) -> Ticket:
        async with self.store.read() as session:
            ticket = await session.dialogue.ticket(request.text, request.time)
        if ticket is None or ticket.content.startswith(HELD):
            raise UserError("That button has expired. Please ask me again.")
        if ticket.player not in (request.player, request.channel):
            raise UserError("That button is for the person who asked.")
        return ticket

    async def _think(
        self, request: Request, audience: Audience, outcome: Reply | Replies
    ) -> Replies:
        try:
            async for reply in _replies(outcome):
                yield await self._prepared(request, audience, reply)
        except ReplayedError:
            return
        except Exception as error:
            yield refusal(error, audience, request.operator)

    async def _prepared(self, request: Request, audience: Audience, reply: Reply) -> Reply:
        """Store the reply's question, and give each button its token."""
        if reply.question and not request.can_answer:
            reply = replace(reply, question=None, refused="error" in reply.data)
        if reply.question:
            async with self.store.write() as session:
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
            async with self.store.write() as session:
                tokens = iter(await session.dialogue.issue(wanted, request.time + TICKETS_KEPT))
        except UnavailableError:
            return replace(reply, buttons=())
        rows = [tuple(replace(it, token=next(tokens)) for it in row) for row in reply.buttons]
        return replace(reply, buttons=tuple(rows))

    async def hold(self, request: Request, payload: str) -> str:
        """Keep a reply that could not be delivered, and return the token that releases it."""
        ticket = Ticket(request.player, HELD + payload)
        async with _retryable(self.store.write()) as session:
            return (await session.dialogue.issue([ticket], request.time + TICKETS_KEPT))[0]

    async def release(self, request: Request, token: str) -> str | None:
        async with _retryable(self.store.read()) as session:
            ticket = await session.dialogue.ticket(token, request.time) if token.isalnum() else None
        if ticket and ticket.player == request.player and ticket.content.startswith(HELD):
            return ticket.content.removeprefix(HELD)
        return None

    async def first_time(self, request: Request, topic: str) -> bool:
        """True once for each player, channel and topic."""
        async with _retryable(self.store.write()) as session:
            return await session.dialogue.first_time(request.player, request.channel or "", topic)

    async def recall(self, key: str) -> str | None:
        async with _retryable(self.store.read()) as session:
            return await session.dialogue.recall(key)

    async def remember(self, key: str, value: str) -> None:
        async with _retryable(self.store.write()) as session:
            await session.dialogue.remember(key, value)

    async def sweep(self, now: datetime | None = None) -> None:
        """Delete what has expired."""
        async with _retryable(self.store.write()) as session:
            await session.sweep(now or datetime.now(UTC))


@asynccontextmanager
async def _retryable(
    opening: AbstractAsyncContextManager["Session"],
) -> AsyncIterator["Session"]:
    try:
        async with opening as session:
            yield session
    except UnavailableError as error:
        raise RetryLaterError(storage_trouble(error)) from error


async def _run(found: routing.Route, call: Call) -> Reply | Replies:
    if missing := found.missing:
        return _question(found, missing.ask)
    for _ in range(ATTEMPTS):
        try:
            outcome = found.command.handler(call)
            return await outcome if inspect.isawaitable(outcome) else outcome
        except OvertakenError:
            continue
    raise BusyError


async def _replies(outcome: Reply | Replies) -> Replies:
    if not isinstance(outcome, Reply):
        async for reply in outcome:
            yield reply
    elif outcome != Reply():
        yield outcome


def _question(found: routing.Route, text: str) -> Reply:
    example = found.command.example or Usage(found.command.name)
    placeholder = " ".join(example.positional.values())
    return Reply(
        (line(text), line("For example: ", placeholder)),
        question=Question(found.line, placeholder),
        data={"error": f"{text} Example: {example.typed}"},
    )
