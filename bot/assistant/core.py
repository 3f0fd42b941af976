"""Runs one command, press or message: writes first, and leaves the thinking for afterwards."""

import inspect
from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING

from bot.assistant import routing
from bot.assistant.refusals import RetryLaterError, refusal, storage_trouble
from bot.chat import (
    Action,
    Audience,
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
from bot.parsing.options import Values
from bot.parsing.shares import read_shares
from bot.parsing.turns import example_guess, looks_like_turns
from bot.settings import Settings
from bot.solver.pattern import is_letters
from bot.solver.service import BusyError, Solver
from bot.solver.variant import VariantError
from bot.store import Store
from bot.store.records import OvertakenError, ReplayedError, Ticket, UnavailableError

if TYPE_CHECKING:
    from bot.store.session import Session

TICKETS_KEPT = timedelta(days=1)
# A held reply shares the tickets' table with command lines, but must never run as one.
HELD = "#held "
ATTEMPTS = 20
SMALL_TALK = ("hello", "thanks", "cheers", "please", "okay", "cool", "nice")


class Assistant:
    def __init__(self, settings: Settings, store: Store, solver: Solver) -> None:
        self.settings = settings
        self.store = store
        self.solver = solver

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
        revision = None
        if request.action is Action.PRESS:
            ticket = await self._pressed(request)
            request, revision = routing.with_line(request, ticket.content), ticket.revision
        elif request.action is Action.MESSAGE:
            call = self._call(request, Values())
            reading = read_shares(request.text, call.share_formats())
            if audience is Audience.CHANNEL:
                return audience, await league.record(call, reading)
            is_share = bool(reading.shares or reading.problems)
            request = routing.with_line(request, await self._meaning(request, is_share))
        found = routing.route(request, request.action is Action.PRESS)
        if missing := found.missing:
            return found.audience, _question(found, missing.ask)
        call = self._call(replace(request, command=found.command.name), found.values, revision)
        for _ in range(ATTEMPTS):
            try:
                outcome = found.command.handler(call)
                return found.audience, await outcome if inspect.isawaitable(outcome) else outcome
            except OvertakenError:
                continue
        raise BusyError

    def _call(self, request: Request, values: Values, revision: int | None = None) -> Call:
        commands = routing.commands_for(request)
        return Call(request, values, self.settings, self.store, self.solver, commands, revision)

    async def _pressed(self, request: Request) -> Ticket:
        async with self.store.read() as session:
            ticket = await session.dialogue.ticket(request.text, request.time)
        if ticket is None or ticket.content.startswith(HELD):
            raise UserError("That button has expired. Please ask me again.")
        if ticket.player not in (request.player, request.channel):
            raise UserError("That button is for the person who asked.")
        return ticket

    async def _meaning(self, request: Request, is_share: bool) -> str:
        """The command line that a direct message stands for."""
        text = request.text.strip()
        words = text.split(maxsplit=2)
        if words and words[0].lower() == "/wordle":
            text = text[len(words[0]) :].strip() or "help"
        first = routing.with_line(request, text).command
        is_turn = looks_like_turns(text) and not is_share
        # GUESS is a word as well as a command.
        is_one_turn = is_turn and len(words) == 2 and len(words[0]) == len(words[1])
        if routing.named(first, routing.commands_for(request)) and not is_one_turn:
            return text
        async with self.store.read() as session:
            asked = await session.dialogue.question(request.player, request.time)
        if asked and _answers(asked, text):
            async with self.store.write() as session:
                await session.dialogue.drop_question(request.player)
            return f"{asked} {text}"
        if is_share:
            return f"analyze {text}"
        word = text.strip("|").lower()
        is_word = is_letters(word) and 4 <= len(word) <= 8 and word not in SMALL_TALK
        if is_turn or is_word or any(square in text for square in "🟩🟨⬛⬜🟧🟦"):
            return f"guess {text}"
        if request.operator or text.startswith("/"):
            return text
        raise UserError(
            "Send me a word and its colours, or paste a result. Say help for more.",
            example=example_guess(5),
        )

    async def _think(
        self, request: Request, audience: Audience, outcome: Reply | Replies
    ) -> Replies:
        try:
            if not isinstance(outcome, Reply):
                async for reply in outcome:
                    yield await self._prepared(request, audience, reply)
            elif outcome != Reply():
                yield await self._prepared(request, audience, outcome)
        except ReplayedError:
            return
        except Exception as error:
            yield refusal(error, audience, request.operator)

    async def _prepared(self, request: Request, audience: Audience, reply: Reply) -> Reply:
        """Store the reply's question, and give each button its token."""
        if reply.question and not request.can_answer:
            return replace(reply, question=None, refused=True)
        if reply.question:
            async with self.store.write() as session:
                await session.dialogue.ask(request.player, reply.question.line, request.time)
        if request.operator or not reply.buttons:
            return replace(reply, buttons=())
        # Everyone who can see a public reply may turn its pages.
        owner = (audience is Audience.CHANNEL and request.channel) or request.player
        wanted = [Ticket(owner, it.line, it.revision) for row in reply.buttons for it in row]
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


def _question(found: routing.Route, text: str) -> Reply:
    example = found.command.example or Usage(found.command.name)
    placeholder = " ".join(example.positional.values())
    return Reply(
        (line(text), line("For example: ", placeholder)),
        question=Question(found.line, placeholder),
        data={"error": f"{text} Example: {example.typed}"},
    )


def _answers(asked: str, text: str) -> bool:
    """Only colours complete a guess that has its word; any other turn starts afresh."""
    command, *arguments = asked.split()
    if command == "guess" and arguments and "=" not in arguments[-1]:
        return looks_like_turns(f"{arguments[-1]} {text}")
    return command == "guess" or not looks_like_turns(text)
