"""Reads what is typed, pasted or piped, without holding up the event loop."""

import asyncio
import contextlib
import queue
import sys
import threading
from collections.abc import AsyncIterator

from bot.parsing.squares import normalise

# Lines that come closer together than this were pasted, not typed.
PASTE_GAP_SECONDS = 0.05


class _Reader:
    """Reads a line at a time on a daemon thread, which cannot keep the process alive."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._lines: asyncio.Queue[str | None] = asyncio.Queue()
        self._room = queue.Queue[None](maxsize=100)
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self) -> None:
        # A buffer of its own: at exit Python waits for the lock on that of `sys.stdin`.
        with (
            open(
                sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False
            ) as lines,
            contextlib.suppress(RuntimeError),  # the loop has closed
        ):
            for line in lines:
                self._room.put(None)
                self._loop.call_soon_threadsafe(self._lines.put_nowait, line.rstrip("\n"))
            self._loop.call_soon_threadsafe(self._lines.put_nowait, None)

    async def line(self) -> str | None:
        line = await self._lines.get()
        if line is None:
            self._lines.put_nowait(None)
        else:
            self._room.get_nowait()
        return line


async def lines() -> AsyncIterator[str]:
    reader = _Reader()
    while (line := await reader.line()) is not None:
        yield line


async def messages(prompt: str) -> AsyncIterator[str]:
    """Yield each line, except that a pasted grid stays in one piece with the lines around it."""
    reader = _Reader()
    while True:
        print(prompt, end="", flush=True)
        if (first := await reader.line()) is None:
            return
        burst = [first]
        with contextlib.suppress(TimeoutError):
            while (line := await asyncio.wait_for(reader.line(), PASTE_GAP_SECONDS)) is not None:
                burst.append(line)
        for message in _regroup(burst):
            yield message


def _regroup(burst: list[str]) -> list[str]:
    """Rows of squares continue the message before them, and so do as many words after them."""
    grouped: list[str] = []
    wordless = 0
    for line in filter(str.strip, burst):
        tokens = normalise(line).replace("|", " ").split() or [""]
        is_row = tokens[0][:1] in ("🟩", "🟨", "⬛")
        are_words = len(tokens) <= wordless and all(
            token.isalpha() and len(token) == len(tokens[0]) > 3 for token in tokens
        )
        is_command = line.strip().lower() in ("undo", "help", "quit", "exit", "find", "leaderboard")
        if grouped and (is_row or (are_words and not is_command)):
            grouped[-1] += "\n" + line
            wordless += len(tokens) == 1 if is_row else -len(tokens)
        else:
            grouped.append(line)
            wordless = int(is_row or any(square in tokens[-1] for square in "🟩🟨⬛"))
    return grouped
