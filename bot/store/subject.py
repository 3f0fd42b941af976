"""What the queries on every subject share."""

from datetime import UTC, datetime
from importlib import import_module
from typing import TYPE_CHECKING, Any

from sqlalchemy import Table
from sqlalchemy.ext.asyncio import AsyncConnection

if TYPE_CHECKING:
    from sqlalchemy.dialects.sqlite import Insert


def seconds(time: datetime) -> int:
    return int(time.timestamp())


def moment(seconds: int) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


class Subject:
    def __init__(self, connection: AsyncConnection) -> None:
        self._connection = connection

    def _insert(self, table: Table) -> "Insert":
        """SQLite and PostgreSQL spell ON CONFLICT alike, but SQLAlchemy has a class for each."""
        dialect = import_module(f"sqlalchemy.dialects.{self._connection.dialect.name}")
        statement: Insert = dialect.insert(table)
        return statement

    async def _add(self, table: Table, **values: Any) -> bool:
        """Insert a row unless its key is taken, and say whether it was free."""
        statement = self._insert(table).on_conflict_do_nothing()
        return (await self._connection.execute(statement, values)).rowcount == 1

    async def _put(self, table: Table, **values: Any) -> None:
        """Insert a row, or overwrite these columns of the one with its key."""
        insert = self._insert(table)
        keys = table.primary_key.columns.keys()
        changes = {name: insert.excluded[name] for name in values if name not in keys}
        statement = insert.on_conflict_do_update(index_elements=keys, set_=changes)
        await self._connection.execute(statement, values)
