"""Connections and transactions."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, event, exc, make_url, text
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.store import migrate
from bot.store.records import StoreError, UnavailableError

LOCK_WAIT_SECONDS = 2.0


class Database:
    def __init__(self, location: str | Path) -> None:
        self.path = _sqlite_path(location)
        self._readers = _sqlite_engine(self.path, begin=None, connections=3)
        self._writer = _sqlite_engine(self.path, begin="BEGIN IMMEDIATE", connections=1)

    async def prepare(self) -> None:
        """Create or migrate the schema. A failed migration leaves the database as it was."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            async with self.read() as connection:
                revision = await connection.run_sync(migrate.stored_revision)
            if revision != migrate.known_revisions()[-1]:
                async with self.write() as connection:
                    await connection.run_sync(migrate.upgrade)
        except OSError as error:
            raise StoreError(f"Cannot use {self.path.parent}: {error.strerror}.") from None
        except exc.DatabaseError as error:
            raise StoreError(f"Cannot open {self.path}: {error.orig}.") from None

    @asynccontextmanager
    async def read(self) -> AsyncIterator[AsyncConnection]:
        with _plain_failures():
            async with self._readers.connect() as connection:
                yield connection

    @asynccontextmanager
    async def write(self) -> AsyncIterator[AsyncConnection]:
        with _plain_failures():
            async with self._writer.begin() as connection:
                yield connection

    async def query(self, query: str, values: Mapping[str, Any]) -> Sequence[Sequence[Any]]:
        async with self.read() as connection:
            return (await connection.execute(text(query), values)).all()

    async def close(self) -> None:
        await asyncio.gather(self._readers.dispose(), self._writer.dispose())


@contextmanager
def _plain_failures() -> Iterator[None]:
    try:
        yield
    except exc.OperationalError as error:
        raise UnavailableError(str(error.orig)) from error
    except exc.TimeoutError as error:
        raise UnavailableError("database is busy") from error


def _sqlite_path(location: str | Path) -> Path:
    if isinstance(location, Path):
        return location
    try:
        url = make_url(location)
    except (exc.ArgumentError, ValueError):
        raise StoreError("WORDLE_COACH_DATABASE_URL is not a URL.") from None
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise StoreError("WORDLE_COACH_DATABASE_URL must look like sqlite:///path/to/file.")
    return Path(url.database or "").expanduser().absolute()


def _sqlite_engine(path: Path, begin: str | None, connections: int) -> AsyncEngine:
    # With the driver's own transactions off, a migration's DDL rolls back like any other write.
    engine = create_async_engine(
        URL.create("sqlite+aiosqlite", database=str(path)),
        connect_args={"isolation_level": None, "timeout": LOCK_WAIT_SECONDS},
        pool_size=connections,
        max_overflow=0,
        hide_parameters=True,
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _record: object) -> None:
        cursor = connection.cursor()
        # A confirmed event must survive a power cut too.
        cursor.execute("PRAGMA synchronous = FULL")
        if begin:
            _use_write_ahead_log(cursor)
        cursor.close()

    if begin:

        @event.listens_for(engine.sync_engine, "begin")
        def start(connection: Connection) -> None:
            connection.exec_driver_sql(begin)

    return engine


def _use_write_ahead_log(cursor: Any) -> None:
    """SQLite does not wait for this lock by itself when two processes create one database."""
    deadline = time.monotonic() + LOCK_WAIT_SECONDS
    while True:
        try:
            cursor.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if "locked" not in str(error) or time.monotonic() > deadline:
                raise
