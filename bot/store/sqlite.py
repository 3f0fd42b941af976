"""SQLite: one file, with one writer at a time."""

import asyncio
import logging
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, event, exc
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.store import migrate
from bot.store.database import Database
from bot.store.models import StoreError, UnavailableError

LOCK_WAIT_SECONDS = 2.0
LEAST_FREE_BYTES = 50 * 2**20
MAX_COLUMNS = 20
MAGIC = b"SQLite format 3\0"

log = logging.getLogger(__name__)


class Sqlite(Database):
    def __init__(self, path: Path) -> None:
        self.path, self.name = path, str(path)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise StoreError(
                f"Cannot use {path.parent}: {error.strerror}. Set WORDLE_COACH_HOME to a folder "
                "that I may write to."
            ) from None
        self._readers = _engine(path, writes=False)
        self._writers = _engine(path, writes=True)

    def _explained(self, error: Exception) -> Exception | None:
        if not isinstance(error, exc.DatabaseError):
            return None
        kind = getattr(error.orig, "sqlite_errorname", "")
        if kind == "SQLITE_NOTADB":
            return StoreError(f"Cannot open {self.path}: {error.orig}. Move it away.")
        # Results must wait for a damaged file to be mended, and not be set aside one by one.
        is_passing = isinstance(error, exc.OperationalError) or kind.startswith("SQLITE_CORRUPT")
        return UnavailableError(str(error.orig)) if is_passing else None

    async def _before_migrating(self, connection: AsyncConnection) -> None:
        revision = await connection.run_sync(migrate.stored_revision)
        if revision not in (None, migrate.known_revisions()[-1]):
            copy = self.path.with_name(f"{self.path.name}.schema-{revision}.bak")
            await asyncio.to_thread(copy_file, self.path, copy)
            log.warning("Upgrading the database. It is saved as it was in %s", copy)

    async def _freeze_view(self, connection: AsyncConnection) -> None:
        await connection.exec_driver_sql("BEGIN")

    async def faults(self) -> list[str]:
        faults = []
        if (verdict := (await self.query("PRAGMA quick_check(1)", {}))[0][0]) != "ok":
            faults.append(f"It is damaged ({verdict.splitlines()[-1]}). Restore a backup.")
        if not all(os.access(path, os.W_OK) for path in (self.path, self.path.parent)):
            faults.append("I may not write to it. Give this user the file and its folder.")
        if (free := shutil.disk_usage(self.path.parent).free) < LEAST_FREE_BYTES:
            faults.append(f"Its disk has only {free >> 20} MB left. Free some space.")
        return faults


def is_database(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(MAGIC)) == MAGIC


def copy_file(source: Path, target: Path) -> None:
    """Copy a database as of one instant, while others go on writing to it."""
    with replacing(target) as draft, closing(sqlite3.connect(source)) as original:  # noqa: SIM117
        with closing(sqlite3.connect(draft)) as copy:
            original.backup(copy)


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yield a file to make a database in, which becomes the target only once it is sound."""
    try:
        with tempfile.TemporaryDirectory(prefix=".draft-", dir=target.parent) as folder:
            draft = Path(folder) / "database"
            draft.touch(0o600)
            yield draft
            with closing(sqlite3.connect(draft)) as connection:
                # One file, with no log beside it that could be left behind.
                connection.execute("PRAGMA journal_mode = DELETE")
                if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                    raise sqlite3.DatabaseError("the database is damaged")
            draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise StoreError(f"Cannot copy the database to {target}: {cause}.") from None


def _engine(path: Path, *, writes: bool) -> AsyncEngine:
    # With the driver's own transactions off, a migration's DDL rolls back like any other write.
    engine = create_async_engine(
        URL.create("sqlite+aiosqlite", database=str(path)),
        connect_args={
            "isolation_level": None,
            "timeout": LOCK_WAIT_SECONDS,
            "check_same_thread": False,
        },
        pool_size=1 if writes else 3,
        max_overflow=0,
        hide_parameters=True,
    )
    event.listen(engine.sync_engine, "connect", _spare_thread_trips)
    if writes:
        event.listen(engine.sync_engine, "connect", _configure_writer)
        event.listen(engine.sync_engine, "begin", _take_the_lock)
    return engine


def _spare_thread_trips(connection: Any, _record: object) -> None:
    """Make the driver's instant calls on the spot, and not on its thread.

    They are most of its calls, and each trip holds the write lock for a turn of the event loop.
    """
    driver = connection.driver_connection
    on_its_thread = driver._execute

    async def execute(call: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        if _is_instant(getattr(call, "__qualname__", ""), args, driver.in_transaction):
            return call(*args, **kwargs)
        return await on_its_thread(call, *args, **kwargs)

    driver._execute = execute


def _is_instant(call: str, args: tuple[Any, ...], has_lock: bool) -> bool:
    """Return whether a call to sqlite3 neither waits for a lock nor touches more than a row."""
    match call, args:
        case "Cursor.execute", (statement, values):
            is_one_row = statement.startswith("INSERT") and 0 < len(values) <= MAX_COLUMNS
            return has_lock and is_one_row and "SELECT" not in statement
        case "Connection.rollback", _:
            return not has_lock
    return call in ("Connection.cursor", "Cursor.close")


def _configure_writer(connection: Any, _record: object) -> None:
    with closing(connection.cursor()) as cursor:
        cursor.execute("PRAGMA synchronous = FULL")  # a confirmed event must survive a power cut
        cursor.execute("PRAGMA secure_delete = ON")  # what is forgotten must leave the file
        _use_write_ahead_log(cursor)


def _take_the_lock(connection: Connection) -> None:
    connection.exec_driver_sql("BEGIN IMMEDIATE")


def _use_write_ahead_log(cursor: Any) -> None:
    """Turn on the log, retrying: SQLite does not wait when two processes create one database."""
    from tenacity import Retrying, retry_if_exception_message, stop_after_delay

    Retrying(
        retry=retry_if_exception_message(match=".*locked"),
        stop=stop_after_delay(LOCK_WAIT_SECONDS),
        reraise=True,
    )(cursor.execute, "PRAGMA journal_mode = WAL")
