"""Sends replies in background tasks, bounded in number and ordered within a lane."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable

from telegram.error import TelegramError

log = logging.getLogger(__name__)

MAX_TASKS = 5000
MAX_IN_A_LANE = 200
TASK_NAME = "Telegram reply"


class Slot:
    """A task's place in its lane."""

    def __init__(self, lane: list["Slot"]) -> None:
        self._lane = lane
        self._first = asyncio.Event()
        lane.append(self)
        lane[0]._first.set()

    async def wait(self) -> None:
        """Return once every earlier task has left the lane."""
        await self._first.wait()

    def leave(self) -> None:
        """Let later tasks go ahead, whether or not this one has finished."""
        if self in self._lane:
            self._lane.remove(self)
        if self._lane:
            self._lane[0]._first.set()


Job = Callable[[Slot], Awaitable[None]]


class Backlog:
    """Runs jobs without making their caller wait."""

    def __init__(self) -> None:
        self._lanes: dict[Hashable, list[Slot]] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self, lane: Hashable, job: Job) -> None:
        """Start a job, or drop it if too many wait: storing must not stall behind replies."""
        if len(self._tasks) >= MAX_TASKS or len(self._lanes.get(lane, ())) >= MAX_IN_A_LANE:
            log.warning("Dropped a Telegram reply because too many are waiting")
            return
        slot = Slot(self._lanes.setdefault(lane, []))
        task = asyncio.create_task(self._run(lane, job, slot), name=TASK_NAME)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def drain(self, seconds: float) -> None:
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=seconds)

    async def cancel(self) -> None:
        if self._tasks:
            log.warning("Stopping with %d Telegram replies unsent", len(self._tasks))
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _run(self, lane: Hashable, job: Job, slot: Slot) -> None:
        try:
            await job(slot)
        except TelegramError as error:
            log.warning("Telegram did not take a reply: %s", error)
        except Exception:
            log.exception("Could not deliver a Telegram reply")
        finally:
            slot.leave()
            if not self._lanes.get(lane):
                self._lanes.pop(lane, None)
