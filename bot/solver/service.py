"""Runs the solver on a few threads for async callers, so the event loop never computes."""

import asyncio
import logging
import os
import sys
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Generic, ParamSpec, TypeVar

from bot.solver.advice import advise
from bot.solver.game import Position
from bot.solver.jobs import Job
from bot.solver.openers.table import write_table
from bot.solver.ranking import Advice
from bot.solver.search.budget import DEFAULT_SECONDS, Budget
from bot.solver.variants.catalog import Catalog
from bot.solver.variants.variant import Variant

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")
MAX_QUEUED = 200
MAX_HEAVY = 8
SECONDS_BETWEEN_REPORTS = 0.3
SEARCH_NICENESS = 7

log = logging.getLogger(__name__)


class BusyError(Exception):
    """Too much work is waiting already."""


class _Lane:
    """Threads with a bounded queue of their own, so that slow work cannot hold up quick work."""

    def __init__(self, name: str, threads: int, limit: int) -> None:
        self._pool = ThreadPoolExecutor(threads, name, self._start_thread)
        self.name = name
        self._limit = limit
        self._threads = threads
        self.load = 0
        self.niceness = 0

    def _start_thread(self) -> None:
        if self.niceness and sys.platform == "linux":  # elsewhere it would slow the whole process
            with suppress(OSError):
                os.nice(self.niceness)

    @property
    def waiting(self) -> int:
        return max(0, self.load - self._threads)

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


@dataclass(frozen=True)
class Running(Generic[Value]):
    job: Job
    task: asyncio.Future[Value]

    async def watch(self) -> AsyncIterator[Job]:
        """Yield the job every so often until it ends, and call it off if the watcher leaves."""
        try:
            while not (await asyncio.wait([self.task], timeout=SECONDS_BETWEEN_REPORTS))[0]:
                yield self.job
        finally:
            self.job.called_off.set()
            self.task.cancel()


class Solver:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self._quick = _Lane("filter", threads=2, limit=10 * MAX_QUEUED)
        self._hints = _Lane("hint", threads=2, limit=MAX_QUEUED)
        self._long_hints = _Lane("long-hint", threads=1, limit=MAX_HEAVY)
        self._heavy = _Lane("heavy", threads=1, limit=MAX_HEAVY)
        self._table_making = _Lane("table", threads=1, limit=MAX_QUEUED)
        self._lanes = (self._quick, self._hints, self._long_hints, self._heavy, self._table_making)
        self._tables: dict[object, asyncio.Future[None]] = {}
        self._background = Job()

    def give_way(self) -> None:
        """Lower the priority of searches, so that replies come first. Call it before any job."""
        for lane in self._lanes:
            lane.niceness = 0 if lane is self._quick else SEARCH_NICENESS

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

    def loads(self) -> dict[str, int]:
        """How many jobs run or wait, by lane."""
        return {lane.name: lane.load for lane in self._lanes}

    async def variant(self, name: str) -> Variant:
        return await self.quickly(self.catalog.load, name)

    async def advise(
        self, position: Position, strategy: str, top: int, seconds: float = DEFAULT_SECONDS
    ) -> Advice:
        """Rank the next guesses, in less time when the queue is long, so all are answered."""

        def search() -> Advice:
            return advise(position, strategy, top, Budget(seconds / (1 + 3 * lane.waiting)))

        lane = self._hints if seconds <= DEFAULT_SECONDS else self._long_hints
        return await lane.run(search)

    def start(self, work: Callable[[Job], Value], threads: int = 1) -> "Running[Value]":
        """Queue a long job, apart from the hints."""
        job = Job(threads)
        return Running(job, asyncio.ensure_future(self._heavy.run(partial(work, job))))

    def make_table(self, variant: Variant, hard: bool, saves: Path) -> asyncio.Future[None]:
        """Search for a missing opener table in the background, once for each state of the lists."""

        def make() -> None:
            from bot.solver.openers.search import search_openers

            try:
                if table := search_openers(variant, hard, 1, self._background.part(), saves).table:
                    write_table(variant, hard, table)
            except OSError as error:
                log.warning("Could not save the opener table of %s: %s", variant.name, error)

        key = (variant.folder, variant.digest, hard)
        if key not in self._tables:
            self._tables[key] = asyncio.ensure_future(self._table_making.run(make))
            self._tables[key].add_done_callback(lambda _: self._tables.pop(key))
        return self._tables[key]

    def close(self) -> None:
        self._background.called_off.set()
        for making in self._tables.values():
            making.cancel()
        for lane in self._lanes:
            lane.close()
