"""Imports that await a yes, and taking a file's scores back."""

import json
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement, Table, and_, delete, exists, select, tuple_, union, update

from bot.store.models import Entry, Key, Result
from bot.store.queries import Queries, moment, seconds
from bot.store.results import KEY
from bot.store.schema import displaced, entries, links, members, previews, repeats, results

PREVIEWS_KEPT = timedelta(hours=25)  # its buttons last a day, and an import takes a while
NO_FILE = ""  # in a key, which cannot be null


class Imports(Queries):
    async def keep_part(self, preview: str, part: int, content: object, now: datetime) -> None:
        values = {"content": json.dumps(content), "expires": seconds(now + PREVIEWS_KEPT)}
        await self._put(previews, preview=preview, part=part, **values)

    async def take_part(self, preview: str, part: int) -> Any:
        """Delete and return a part of a preview. Of two who ask, one gets None."""
        taken = delete(previews).filter_by(preview=preview, part=part).returning(previews.c.content)
        return json.loads(await self._connection.scalar(taken) or "null")

    async def drop(self, preview: str) -> None:
        await self._connection.execute(delete(previews).filter_by(preview=preview))

    async def sweep(self, now: datetime) -> None:
        await self._connection.execute(delete(previews).where(previews.c.expires <= seconds(now)))

    async def rivals(self, batch: Sequence[Result]) -> dict[Key, dict[str, Any]]:
        """Return the results that came another way, among those that a file's could displace."""
        query = select(results).where(
            results.c.channel == batch[0].channel,
            results.c.variant.in_({result.variant for result in batch}),
            results.c.puzzle.in_({result.puzzle for result in batch}),
            results.c.alias.is_(None),  # an entry needs no copy: it can give its result again
            results.c.file.is_distinct_from(batch[0].file),
        )
        return {row[:4]: row._asdict() for row in await self._connection.execute(query)}

    async def keep_displaced(self, rivals: Sequence[dict[str, Any]]) -> None:
        rows = [
            {name: rival[name] for name in KEY}
            | {"file": rival["file"] or NO_FILE, "content": json.dumps(rival)}
            for rival in rivals
        ]
        await self._put_all(displaced, rows)

    async def channels_with(self, file: str) -> list[str]:
        holders = (select(table.c.channel).filter_by(file=file) for table in (results, entries))
        return sorted(await self._connection.scalars(union(*holders)))

    async def take_entries(self, channel: str, file: str, limit: int) -> list[str | None]:
        """Delete some of a file's entries, and return whom each was credited to."""
        taken = delete(entries).where(_some(entries, channel, file, limit))
        return list(await self._connection.scalars(taken.returning(entries.c.player)))

    async def disown(self, channel: str, file: str) -> None:
        """Forget what others displaced of a file, and let results that were also pasted stay."""
        await self._connection.execute(delete(displaced).filter_by(channel=channel, file=file))
        heir = select(repeats.c.message).where(_same_place(repeats, results))
        repeated = update(results).filter_by(channel=channel, file=file).where(heir.exists())
        first = heir.order_by(repeats.c.message).limit(1).scalar_subquery()
        await self._connection.execute(repeated.values(file=None, message=first))

    async def take_results(self, channel: str, file: str, limit: int) -> list[Key]:
        """Delete some of a file's results, and return their places."""
        taken = delete(results).where(_some(results, channel, file, limit))
        return list(
            map(tuple, await self._connection.execute(taken.returning(*results.primary_key)))
        )

    async def take_displaced(self, places: Collection[Key]) -> list[Result]:
        """Delete and return the results that imports had displaced from these places."""
        found = delete(displaced).where(tuple_(*displaced.c[KEY]).in_(places))
        rows = await self._connection.execute(found.returning(displaced))
        # The row's own channel comes last, as it follows a group that moves.
        return [_result(json.loads(row.content) | {"channel": row.channel}) for row in rows]

    async def without_results(self, channel: str, last: Entry | None, limit: int) -> list[Entry]:
        """Return the next page of the entries that are credited, but whose places are empty."""
        query = select(entries).filter_by(channel=channel).order_by(*entries.primary_key)
        query = query.where(
            entries.c.player.is_not(None), ~exists().where(_same_place(entries, results))
        )
        query = query.where(tuple_(*entries.primary_key) > last.key) if last else query
        rows = await self._connection.execute(query.limit(limit))
        return [Entry(**{**row._asdict(), "time": moment(row.time)}) for row in rows]

    async def drop_strangers(self, channel: str, players: Collection[str]) -> None:
        """Delete those of these members of whom nothing else is known in the channel."""
        traces = (
            exists().where(table.c.channel == channel, table.c.player == members.c.player)
            for table in (results, links)
        )
        strangers = delete(members).filter_by(channel=channel, username=None, remind=False)
        await self._connection.execute(
            strangers.where(members.c.player.in_(players), *(~trace for trace in traces))
        )


def _some(table: Table, channel: str, file: str, limit: int) -> ColumnElement[bool]:
    keys = select(*table.primary_key).filter_by(channel=channel, file=file).limit(limit)
    return tuple_(*table.primary_key).in_(keys.correlate(None))


def _same_place(one: Table, other: Table) -> ColumnElement[bool]:
    return and_(*(one.c[name] == other.c[name] for name in KEY))


def _result(values: dict[str, Any]) -> Result:
    return Result(rows=tuple(values.pop("grid").split()), time=moment(values.pop("time")), **values)
