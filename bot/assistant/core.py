"""Runs one command, press or message: writes first, and leaves the thinking for afterwards."""

import asyncio
import inspect
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import UTC, datetime

from bot.assistant import routing
from bot.assistant.conversation import ASKS, Conversation, retryable
from bot.assistant.meaning import cancels, meaning_of
from bot.assistant.refusals import RetryLaterError, refusal, storage_trouble
from bot.assistant.throttle import Throttle
from bot.chat import (
    Action,
    Audience,
    Examiner,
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
from bot.commands.channel import presence
from bot.commands.context import Command, Context
from bot.commands.results import backfill, recording
from bot.commands.results.submit import SUBMIT
from bot.commands.standings.scheduler import Scheduler
from bot.commands.table import BUTTON_COMMANDS
from bot.parsing.typed.options import Values
from bot.settings import Settings
from bot.solver.service import BusyError, Solver
from bot.solver.variants.variant import VariantError
from bot.store import Store
from bot.store.models import Channel, OvertakenError, ReplayedError, StoreError, UnavailableError

ATTEMPTS = 20
CATCH_UPS_AT_ONCE = 4
# What happens in a channel without anyone asking the bot for anything.
HAPPENINGS = {
    Action.MESSAGE: recording.said,
    Action.EDIT: recording.said,
    Action.DELETE: recording.deleted,
    Action.JOIN: presence.changed,
    Action.LEAVE: presence.changed,
    Action.MOVE: presence.changed,
}
# Is told each request's outcome (done, refused, failed or deferred) and its seconds.
Observer = Callable[[Request, str, float], None]


class Assistant:
    def __init__(self, settings: Settings, store: Store, solver: Solver) -> None:
        self.settings = settings
        self.store = store
        self.solver = solver
        self.conversation = Conversation(store)
        self.platforms: dict[str, Platform] = {}  # each adapter enters itself once connected
        self.examiners: dict[str, Examiner] = {}  # for `doctor`, by platform
        self.observe: Observer = lambda *_: None
        self._reading: set[str] = set()
        self._scheduler = Scheduler()
        self._throttle = Throttle(settings.commands_per_minute)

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

    def spoils(self, request: Request) -> bool:
        """Whether a command itself may hold words from a game."""
        return routing.exposure(request)[1]

    async def accept(self, request: Request) -> Response:
        """Commit the request's writes. Raises `RetryLaterError` if storage cannot take them."""
        request, began = routing.cleaned(request), time.monotonic()
        is_happening = _is_happening(request)
        audience, spoils = Audience.CHANNEL if is_happening else Audience.PLAYER, False
        if request.action is Action.COMMAND:
            audience, spoils = routing.exposure(request)
        outcome: Reply | Replies | Exception
        try:
            if is_happening:
                outcome = await self._note(request)
            else:
                audience, outcome = await self._obey(request, audience)
        except (UnavailableError, StoreError) as error:
            self.observe(request, "deferred", time.monotonic() - began)
            raise RetryLaterError(storage_trouble(error, request.operator)) from error
        except ReplayedError:
            outcome = Reply()
        except Exception as error:
            # A paste must not be lost to a passing fault, so its front end gets to try again.
            may_be_paste = is_happening or request.action is Action.MESSAGE
            if may_be_paste and not (request.operator or _is_refusal(error)):
                self.observe(request, "failed", time.monotonic() - began)
                raise
            outcome = error
        return Response(audience, self._think(request, audience, outcome, began), spoils)

    async def _note(self, request: Request) -> Reply | Replies:
        """Take what happened in a channel. A reply to the bot's question there is a command."""
        ctx = self._call(request)
        is_to_bot = request.action is Action.MESSAGE and request.replied and request.replied.by_bot
        asked = await self.conversation.open_question(request) if is_to_bot else None
        if asked and routing.is_public(asked):
            await self.conversation.close_question(request, asked)
            if not (recording.read_message(ctx, request.text).shares or cancels(request.text)):
                request = routing.with_line(request, f"{asked} {request.text}")
                return (
                    await self._obey(replace(request, action=Action.COMMAND), Audience.CHANNEL)
                )[1]
        return await HAPPENINGS[request.action](ctx)

    async def _obey(self, request: Request, audience: Audience) -> tuple[Audience, Reply | Replies]:
        """Run a command, a press or a direct message."""
        if not (request.operator or request.command == SUBMIT.name):  # a result is never dropped
            self._throttle.admit(request)
        asked, revision, is_answer = await self.conversation.open_question(request), None, False
        if asked and cancels(request.command or request.text):
            await self.conversation.close_question(request, asked)
            return audience, Reply((line("Cancelled. Nothing was changed."),))
        if request.action is Action.PRESS:
            ticket = await self.conversation.pressed(request)
            typed, revision = ticket.content, ticket.revision
            if typed.startswith(ASKS):
                prompt, _, typed = typed.removeprefix(ASKS).partition("\n")
                if not (answer := str(request.arguments).strip()):
                    return audience, Reply((line(prompt),), question=Question(typed, ""))
                typed = f"{typed} {answer}"
            request = routing.with_line(request, typed)
        elif request.action is Action.MESSAGE:
            ctx = self._call(request)
            reading = recording.read_message(ctx, request.text)
            typed, is_answer = await meaning_of(ctx, reading, asked)
            if not typed:
                return audience, Reply()
            request = routing.with_line(request, typed)
        found = routing.route(request, request.action is Action.PRESS)
        ctx = self._call(replace(request, command=found.command.name), found.values, revision)
        # Tapping tiles is one way to answer, and an event that comes again is no new command.
        if asked and not (is_answer or found.command in BUTTON_COMMANDS or await ctx.replayed()):
            await self.conversation.close_question(request, asked)
        outcome = await _run(found, ctx)
        if asked and is_answer:
            outcome = self._closing(request, asked, outcome)
        return found.audience, outcome

    async def _closing(self, request: Request, asked: str, outcome: Reply | Replies) -> Replies:
        """An answer closes its question only when it works, so that a slip can be retyped."""
        async for reply in _replies(outcome):
            if not (reply.refused or reply.progress or reply.question):
                await self.conversation.close_question(request, asked)
            yield reply

    async def _think(
        self,
        request: Request,
        audience: Audience,
        outcome: Reply | Replies | Exception,
        began: float,
    ) -> Replies:
        verdict = "done"
        try:
            if isinstance(outcome, Exception):
                raise outcome
            async for reply in _replies(outcome):
                yield await self.conversation.prepared(request, audience, reply)
        except ReplayedError:
            pass
        except Exception as error:
            verdict = "refused" if _is_refusal(error) else "failed"
            yield refusal(error, audience, request.operator)
        finally:
            self.observe(request, verdict, time.monotonic() - began)

    def _call(
        self, request: Request, values: Values | None = None, revision: int | None = None
    ) -> Context:
        return Context(
            request,
            values or Values(),
            self.settings,
            self.store,
            self.solver,
            routing.commands_for(request),
            self.platforms,
            self.examiners,
            self._reading,
            revision,
        )

    def _unasked(self, now: datetime | None) -> Context:
        """What a handler needs, for work that nobody asked for just now."""
        return self._call(Request(Action.COMMAND, "", "", "", now or datetime.now(UTC)))

    async def channels_on(self, platform: str) -> list[Channel]:
        async with retryable(self.store.read()) as session:
            return await session.channels.on(platform)

    async def post_due(self, now: datetime | None = None) -> None:
        """Post the recaps and reminders that are owed."""
        await self._scheduler.post_due(self._unasked(now))

    async def catch_up(self, *, only_backfills: bool = False) -> None:
        """Store what was missed in the channels whose history can be read."""
        ctx, room = self._unasked(None), asyncio.Semaphore(CATCH_UPS_AT_ONCE)
        readable = [name for name, platform in self.platforms.items() if platform.history]
        channels = [channel for name in readable for channel in await self.channels_on(name)]
        await asyncio.gather(*(backfill.catch_up(ctx, it, room, only_backfills) for it in channels))

    async def sweep(self, now: datetime | None = None) -> None:
        """Delete what has expired."""
        async with retryable(self.store.write()) as session:
            await session.sweep(now or datetime.now(UTC))


def _is_happening(request: Request) -> bool:
    if request.action is Action.MESSAGE:
        return request.channel is not None and not request.operator
    return request.action in HAPPENINGS


def _is_refusal(error: Exception) -> bool:
    return isinstance(error, UserError | VariantError | BusyError)


async def _run(found: routing.Route, ctx: Context) -> Reply | Replies:
    if missing := found.missing:
        return _question(found, missing.ask)
    for _ in range(ATTEMPTS):
        try:
            outcome = found.command.handler(ctx)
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
