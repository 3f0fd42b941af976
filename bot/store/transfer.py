"""Copies one whole database into another."""

import asyncio
import tempfile
from contextlib import aclosing
from pathlib import Path

from sqlalchemy import Table, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import migrate, schema
from bot.store.answers import Answers
from bot.store.database import Database
from bot.store.models import StoreError
from bot.store.sqlite import Sqlite, copy_file, drafting, is_database

ROWS_AT_ONCE = 5000
# A bot that has only been started, and never used, has rows in these.
INCIDENTAL = (schema.answers, schema.events, schema.notes)


def is_readable_database(path: Path) -> bool:
    try:
        return is_database(path)
    except OSError as error:
        raise StoreError(f"Cannot read {path}: {error.strerror}.") from None


async def move_in(source: Path, database: Database) -> dict[str, int]:
    """Copy a SQLite file into an empty database, and count the rows of each table."""
    if not is_readable_database(source):
        raise StoreError(f"{source} is not a SQLite database.")
    # An older file needs migrating, and the original must stay as it is.
    with drafting(Path(tempfile.gettempdir()) / source.name) as copy:
        await asyncio.to_thread(copy_file, source, copy)
        async with aclosing(Sqlite(copy)) as original:
            original.name = str(source)
            if await original.revision() is None:
                raise StoreError(f"{source} is not a database of wordle-coach.")
            async with original.write() as connection:
                await connection.run_sync(migrate.upgrade)
            return await copy_tables(original, database)


async def copy_tables(source: Database, target: Database) -> dict[str, int]:
    """Copy every table in one transaction, and count the rows of each."""
    await target.prepare()
    tables = schema.metadata.sorted_tables
    async with source.snapshot() as reading, target.write() as writing:
        for table in tables:
            if table not in INCIDENTAL and await _count(writing, table):
                raise StoreError(
                    f"{target.name} holds {table.name} already, and I never merge or overwrite. "
                    "Point WORDLE_COACH_DATABASE_URL at an empty database."
                )
        had_answers = await _count(writing, schema.answers)
        for table in tables:
            if await _count(reading, table):
                await writing.execute(table.delete())
            async with reading.stream(select(table)) as rows:
                async for batch in rows.mappings().partitions(ROWS_AT_ONCE):
                    await writing.execute(table.insert(), [dict(row) for row in batch])
        if had_answers:  # a file from an earlier release brings no revision of its own
            await Answers(writing).mark_changed()
        return {table.name: await _count(writing, table) for table in tables}


async def _count(connection: AsyncConnection, table: Table) -> int:
    return await connection.scalar(select(func.count()).select_from(table)) or 0
