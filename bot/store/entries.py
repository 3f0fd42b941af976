"""Scores that came from a spreadsheet or the official app, and whose they are."""

import json
from collections.abc import Collection, Mapping, Sequence

from sqlalchemy import delete, select

from bot.league.app_puzzle import Summary
from bot.store.records import APP_RECAP, Entry
from bot.store.schema import app_recaps, entries, links, results
from bot.store.subject import Subject, moment, seconds


class Entries(Subject):
    async def add_all(self, batch: Sequence[Entry]) -> list[Entry]:
        """Store entries, and return those that were new."""
        rows = [{**vars(entry), "time": seconds(entry.time)} for entry in batch]
        added = await self._add_all(entries, rows)
        return [
            it for it in batch if (it.channel, it.name, it.variant, it.puzzle, it.copy) in added
        ]

    async def of(self, channel: str, name: str) -> list[Entry]:
        rows = await self._connection.execute(select(entries).filter_by(channel=channel, name=name))
        return [Entry(**{**row._asdict(), "time": moment(row.time)}) for row in rows]

    async def held_names(self, channel: str) -> list[str]:
        """The names that wait for an admin to link them, A to Z."""
        linked = select(links.c.name).filter_by(channel=channel)
        query = select(entries.c.name).where(
            entries.c.channel == channel,
            entries.c.name.startswith("@"),
            entries.c.name.not_in(linked),
        )
        return sorted(await self._connection.scalars(query.distinct()))

    async def links(self, channel: str) -> dict[str, str]:
        query = select(links.c.name, links.c.player).filter_by(channel=channel)
        return {row.name: row.player for row in await self._connection.execute(query)}

    async def link(self, channel: str, name: str, player: str) -> None:
        await self._put(links, channel=channel, name=name, player=player)

    async def unlink(self, channel: str, name: str) -> None:
        await self._connection.execute(delete(links).filter_by(channel=channel, name=name))

    async def take_back(self, channel: str, name: str) -> int:
        """Delete the results that were made from a name's entries, and count them."""
        made = delete(results).filter_by(channel=channel, alias=name)
        return (await self._connection.execute(made)).rowcount

    async def take_out(self, channel: str, puzzles: Collection[int]) -> list[Entry]:
        """Delete and return what the app said of these puzzles, so that it can be dated again."""
        await self._connection.execute(
            delete(results)
            .filter_by(channel=channel, source=APP_RECAP)
            .where(results.c.puzzle.in_(puzzles))
        )
        said = delete(entries).filter_by(channel=channel, source=APP_RECAP)
        rows = await self._connection.execute(
            said.where(entries.c.puzzle.in_(puzzles)).returning(entries)
        )
        return [Entry(**{**row._asdict(), "time": moment(row.time)}) for row in rows]

    async def summaries(self, channel: str) -> dict[str, Summary]:
        """The app's recaps, by message."""
        await self._lock(f"recaps {channel}")
        rows = await self._connection.execute(select(app_recaps).filter_by(channel=channel))
        return {
            row.message: Summary(row.puzzle, row.streak, *json.loads(row.clues)) for row in rows
        }

    async def put_summaries(self, channel: str, summaries: Mapping[str, Summary]) -> None:
        rows = [
            {
                "channel": channel,
                "message": message,
                "puzzle": it.puzzle,
                "streak": it.streak,
                "clues": json.dumps([it.by_date, it.earliest, it.agreement]),
            }
            for message, it in summaries.items()
        ]
        await self._put_all(app_recaps, rows)
