"""Hashes that tell whether something has changed, without keeping the thing itself."""

from collections.abc import Mapping
from datetime import datetime, timedelta

from sqlalchemy import delete, select

from bot.store.queries import Queries, Rows, digest_of, seconds
from bot.store.schema import digests

DIGESTS_KEPT = timedelta(days=5)  # longer than a result stays open


class Digests(Queries):
    async def keep_first(self, values: Mapping[str, str], now: datetime) -> None:
        """Remember each key's value, unless one is remembered already."""
        await self._add_all(digests, _rows(values, now))

    async def replace(self, key: str, value: str, now: datetime) -> None:
        await self._put_all(digests, _rows({key: value}, now))

    async def changed(self, values: Mapping[str, str]) -> dict[str, bool]:
        """Return, for each key that is remembered, whether its value differs from this one."""
        keys = {digest_of(key): key for key in values}
        rows = await self._connection.execute(select(digests).where(digests.c.key.in_(keys)))
        return {keys[row.key]: row.digest != digest_of(values[keys[row.key]]) for row in rows}

    async def sweep(self, now: datetime) -> None:
        await self._connection.execute(delete(digests).where(digests.c.expires <= seconds(now)))


def _rows(values: Mapping[str, str], now: datetime) -> Rows:
    expires = seconds(now + DIGESTS_KEPT)
    return [
        {"key": digest_of(key), "digest": digest_of(value), "expires": expires}
        for key, value in values.items()
    ]
