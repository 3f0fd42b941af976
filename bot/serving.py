"""Runs every platform that has a token, in one process, until it is told to stop."""

import asyncio
import contextlib
import logging
import signal
from collections.abc import Awaitable, Callable
from functools import partial
from importlib import import_module

from bot.assistant import Assistant
from bot.chat import PlatformError
from bot.commands.archive_sync import sync_quietly
from bot.settings import Settings, SettingsError
from bot.solver.advice import warm_up

SWEEP_SECONDS = 3600
SYNC_SECONDS = 6 * 3600
STOP_SECONDS = 8

log = logging.getLogger(__name__)


async def serve(assistant: Assistant, settings: Settings) -> int:
    """Return the exit status: 0 after a signal, 2 once no platform will have the bot."""
    tokens = {"discord": settings.discord_token, "telegram": settings.telegram_token}
    if not any(tokens.values()):
        raise SettingsError("Set DISCORD_TOKEN or TELEGRAM_TOKEN, in the environment or in .env.")
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with contextlib.suppress(NotImplementedError):  # Windows has only KeyboardInterrupt
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    await assistant.store.open()
    stopping = asyncio.create_task(stop.wait())
    warming = asyncio.create_task(assistant.solver.think(warm_up, assistant.solver.catalog))
    await asyncio.wait([stopping, warming], return_when=asyncio.FIRST_COMPLETED)
    if stop.is_set():
        return 0
    warming.result()
    platforms = asyncio.gather(
        *(_run_platform(name, assistant, settings, stop) for name in tokens if tokens[name])
    )
    chores = [asyncio.create_task(_repeat(assistant.sweep, SWEEP_SECONDS))]
    if settings.answers_url:
        sync = partial(sync_quietly, assistant.store, assistant.solver, settings.answers_url)
        chores.append(asyncio.create_task(_repeat(sync, SYNC_SECONDS)))
    platforms.add_done_callback(lambda _: stopping.cancel())
    await asyncio.wait([stopping])
    for task in chores:
        task.cancel()
    with contextlib.suppress(TimeoutError):
        await asyncio.wait_for(platforms, STOP_SECONDS)
    return 0 if stop.is_set() else 2


async def _run_platform(
    name: str, assistant: Assistant, settings: Settings, stop: asyncio.Event
) -> None:
    """One platform's failure is logged, and leaves the other running."""
    try:
        await import_module(f"bot.adapters.{name}").serve(assistant, settings, stop)
    except PlatformError as error:
        log.error("%s", error)
    except Exception:
        log.exception("%s stopped.", name.title())


async def _repeat(chore: Callable[[], Awaitable[object]], seconds: float) -> None:
    while True:
        try:
            await chore()
        except Exception:
            log.exception("A background task failed; it will run again.")
        await asyncio.sleep(seconds)
