"""What the queries on every topic share."""

import hashlib
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from importlib import import_module
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from sqlalchemy import Table, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

if TYPE_CHECKING:
    from sqlalchemy.dialects.sqlite import Insert

Rows = Sequence[Mapping[str, Any]]


def in_key_order(table: Table, rows: Rows) -> list[Mapping[str, Any]]:
    """Sort rows by key: two processes that lock rows in the same order cannot deadlock."""
    return sorted(rows, key=itemgetter(*table.primary_key.columns.keys()))


def seconds(time: datetime) -> int:
    return int(time.timestamp())


def moment(seconds: int) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def digest_of(text: str) -> str:
    """Return a hash by which an id can be recognised without being kept."""
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def lock_number(name: str) -> int:
    return int(digest_of(name)[:7], 16)


class Queries:
    def __init__(self, connection: AsyncConnection) -> None:
        self._connection = connection

    async def _lock(self, name: str, *, shared: bool = False) -> None:
        """Keep others from what this transaction reads and then acts on, as SQLite always does."""
        if self._connection.dialect.name == "postgresql":
            take = func.pg_advisory_xact_lock_shared if shared else func.pg_advisory_xact_lock
            await self._connection.execute(select(take(lock_number(name))))

    def _insert(self, table: Table) -> "Insert":
        """Return an INSERT with ON CONFLICT, for which SQLAlchemy has a class per database."""
        dialect = import_module(f"sqlalchemy.dialects.{self._connection.dialect.name}")
        statement: Insert = dialect.insert(table)
        return statement

    async def _add(self, table: Table, **values: Any) -> bool:
        """Insert a row unless its key is taken, and return whether it was free."""
        statement = self._insert(table).on_conflict_do_nothing()
        return (await self._connection.execute(statement, values)).rowcount == 1

    async def _add_all(self, table: Table, rows: Rows) -> set[tuple[Any, ...]]:
        """Insert the rows whose keys are free, and return those keys."""
        if not rows:
            return set()
        statement = self._insert(table).on_conflict_do_nothing().returning(*table.primary_key)
        return set(map(tuple, await self._connection.execute(statement, in_key_order(table, rows))))

    async def _put(self, table: Table, **values: Any) -> None:
        await self._put_all(table, [values])

    async def _put_all(self, table: Table, rows: Rows) -> None:
        """Insert each row, or overwrite these columns of the one with its key."""
        if not rows:
            return
        insert = self._insert(table)
        keys = table.primary_key.columns.keys()
        changes = {name: insert.excluded[name] for name in rows[0] if name not in keys}
        statement = insert.on_conflict_do_update(index_elements=keys, set_=changes)
        await self._connection.execute(statement, in_key_order(table, rows))
