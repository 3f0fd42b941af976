"""Holds more values than memory should, in a temporary file."""

import json
import sqlite3
import weakref
from collections.abc import Iterator, Mapping
from typing import Any

from bot.store.models import StoreError


class Spool:
    """JSON values by key. Iterating gives the values in the order of their keys."""

    def __init__(self) -> None:
        # With no name, SQLite keeps a database in a temporary file, which not even a crash leaves.
        self._connection = sqlite3.connect("", check_same_thread=False)
        weakref.finalize(self, self._connection.close)
        self._connection.execute("CREATE TABLE spool (key TEXT PRIMARY KEY, value) WITHOUT ROWID")

    def get(self, key: str) -> Any:
        row = self._connection.execute("SELECT value FROM spool WHERE key = ?", (key,)).fetchone()
        return row and json.loads(row[0])

    def update(self, values: Mapping[str, object]) -> None:
        rows = ((key, json.dumps(value)) for key, value in values.items())
        try:
            self._connection.executemany("REPLACE INTO spool VALUES (?, ?)", rows)
        except sqlite3.OperationalError as error:
            raise StoreError(
                f"Cannot use the temporary folder: {error}. Free some space there, or set TMPDIR."
            ) from None

    def __iter__(self) -> Iterator[Any]:
        for (value,) in self._connection.execute("SELECT value FROM spool ORDER BY key"):
            yield json.loads(value)

    def __len__(self) -> int:
        return int(self._connection.execute("SELECT count(*) FROM spool").fetchone()[0])
