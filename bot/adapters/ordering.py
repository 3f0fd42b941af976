"""Lets events be stored at the same time, except where their order matters."""

import asyncio
from collections.abc import AsyncIterator, Hashable, Iterable
from contextlib import asynccontextmanager


class Ordering:
    def __init__(self) -> None:
        self._turns: dict[Hashable, dict[asyncio.Future[None], bool]] = {}

    @asynccontextmanager
    async def turn(self, keys: Iterable[Hashable], *, shared: bool = False) -> AsyncIterator[None]:
        """Wait for earlier turns with any of these keys. Shared turns can overlap."""
        ended, keys = asyncio.get_running_loop().create_future(), set(keys)
        earlier: set[asyncio.Future[None]] = set()
        for key in keys:
            turns = self._turns.setdefault(key, {})
            earlier.update(turn for turn, also in turns.items() if not (shared and also))
            turns[ended] = shared
        try:
            if earlier:
                await asyncio.wait(earlier)
            yield
        finally:
            ended.set_result(None)
            for key in keys:
                del self._turns[key][ended]
                if not self._turns[key]:
                    del self._turns[key]
