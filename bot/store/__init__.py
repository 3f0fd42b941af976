"""Every query, a file per subject. The database and its libraries load on first use."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.store.database import Database
    from bot.store.session import Session


class Store:
    def __init__(self, location: str | Path) -> None:
        self._location = location
        self._database: Database | None = None
        self._opening = asyncio.Lock()

    @property
    def is_blank(self) -> bool:
        """Whether it is known without opening it that nothing was ever stored."""
        return isinstance(self._location, Path) and not self._location.exists()

    async def open(self) -> "Database":
        async with self._opening:
            if self._database is None:
                from bot.store.database import Database

                database = Database(self._location)
                try:
                    await database.prepare()
                except BaseException:
                    await database.close()
                    raise
                self._database = database
            return self._database

    @asynccontextmanager
    async def read(self) -> AsyncIterator["Session"]:
        from bot.store.session import Session

        async with (await self.open()).read() as connection:
            yield Session(connection)

    @asynccontextmanager
    async def write(self) -> AsyncIterator["Session"]:
        """One short transaction: all of it is committed on leaving the block, or none."""
        from bot.store.session import Session

        async with (await self.open()).write() as connection:
            yield Session(connection)

    async def close(self) -> None:
        if self._database:
            await self._database.close()
            self._database = None
