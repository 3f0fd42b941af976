"""What a command is, and what its handler is given."""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from bot.chat import Action, Audience, Examiner, Option, Platform, Replies, Reply, Request, Usage
from bot.parsing.shares import ShareFormat
from bot.parsing.typed.options import Values
from bot.settings import Settings
from bot.solver.service import Solver
from bot.solver.variants.variant import Rules
from bot.store import Store
from bot.store.models import Profile

if TYPE_CHECKING:
    from bot.store.session import Session

# Write first, think after. A handler that writes is a coroutine: it commits, then returns a reply
# or an async generator of replies. One that only thinks is itself an async generator. Nothing in
# a generator runs until the event has been confirmed.
Handler = Callable[["Context"], Awaitable[Reply | Replies] | Replies]


@dataclass(frozen=True)
class Command:
    name: str
    summary: str  # at most 100 characters, which is Discord's limit
    handler: Handler
    audience: Audience = Audience.PLAYER
    options: tuple[Option, ...] = ()
    example: Usage | None = None
    in_chat: bool = True
    menu: str = ""  # its name in a message's menu, where there are menus
    # Decides who sees the reply, and whether the command holds words, in place of `Option.private`.
    exposure: Callable[[Values], tuple[Audience, bool]] | None = None


@dataclass(frozen=True)
class Context:
    request: Request
    values: Values
    settings: Settings
    store: Store
    solver: Solver
    commands: Sequence[Command]  # those that this person may run
    platforms: Mapping[str, Platform]  # those that are connected, by name
    examiners: Mapping[str, Examiner]
    reading: set[str]  # the histories and files that this process is reading just now
    revision: int | None = None  # of the player's game, when the pressed button was made

    @property
    def pressed(self) -> bool:
        return self.request.action is Action.PRESS

    @asynccontextmanager
    async def write(self) -> AsyncIterator["Session"]:
        """The event's one transaction. Raises `ReplayedError` if it was committed before."""
        async with self.store.write() as session:
            if self.request.event:
                await session.dialogue.claim(self.request.event, self.request.time)
            yield session

    async def replayed(self) -> bool:
        if not self.request.event:
            return False
        async with self.store.read() as session:
            return await session.dialogue.handled(self.request.event)

    def platform_of(self, channel: str) -> Platform | None:
        return self.platforms.get(channel.partition(":")[0])

    @cached_property
    def rules(self) -> dict[str, Rules]:
        return {rules.name: rules for rules in self.solver.catalog.rules()}

    async def profile(self) -> Profile:
        return await self.store.profile(self.request.player, self.request.time)

    @cached_property
    def share_formats(self) -> list[ShareFormat]:
        return [
            ShareFormat(it.name, it.share_title, it.length, it.turns) for it in self.rules.values()
        ]
