"""The solver's async face: work runs on a few threads, so the event loop never computes."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from bot.solver.advice import advise
from bot.solver.catalog import Catalog
from bot.solver.game import Position
from bot.solver.ranking import Advice
from bot.solver.variant import Variant

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")
MOST_QUEUED = 200


class BusyError(Exception):
    """Too much work is waiting already."""


class _Lane:
    """Threads with a bounded queue of their own, so that slow work cannot hold up quick work."""

    def __init__(self, name: str, threads: int, limit: int) -> None:
        self._pool = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self._limit = limit
        self.load = 0

    async def run(self, work: Callable[[], Value]) -> Value:
        if self.load >= self._limit:
            raise BusyError
        self.load += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, work)
        finally:
            self.load -= 1

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)


class Solver:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self._quick = _Lane("filter", threads=2, limit=10 * MOST_QUEUED)
        self._hints = _Lane("hint", threads=2, limit=MOST_QUEUED)

    async def quickly(
        self, work: Callable[Arguments, Value], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Value:
        """Run a filter or another job of a few milliseconds, ahead of any search."""
        return await self._quick.run(partial(work, *args, **kwargs))

    async def think(
        self, work: Callable[Arguments, Value], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Value:
        """Run a job that a player waits for."""
        return await self._hints.run(partial(work, *args, **kwargs))

    async def variant(self, name: str) -> Variant:
        return await self.quickly(self.catalog.load, name)

    async def advise(self, position: Position, strategy: str, top: int) -> Advice:
        return await self.think(advise, position, strategy, top)

    def close(self) -> None:
        self._quick.close()
        self._hints.close()
