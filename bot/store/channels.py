"""Channels: their settings, their members, their scheduled posts, and their end."""

from dataclasses import asdict
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import Table, delete, literal, or_, select, true, update

from bot.store.records import Channel, Member
from bot.store.schema import channels, members, metadata, posts, results
from bot.store.subject import Subject, seconds

KEPT_AFTER_REMOVAL = timedelta(days=30)


def _tables_by_channel() -> list[Table]:
    return [table for table in metadata.sorted_tables if "channel" in table.c]


class Channels(Subject):
    async def get(self, channel: str) -> Channel:
        """A channel that was never seen has the default settings."""
        query = select(channels).where(channels.c.channel == channel)
        row = (await self._connection.execute(query)).first()
        return Channel(**row._asdict()) if row else Channel(channel)

    async def active(self, platform: str) -> list[Channel]:
        query = select(channels).where(
            channels.c.channel.startswith(f"{platform}:"), channels.c.removed.is_(None)
        )
        return [Channel(**row._asdict()) for row in await self._connection.execute(query)]

    async def scheduled(self) -> list[Channel]:
        """Those that want a recap or a reminder."""
        wanted = or_(channels.c.recap.is_not(None), channels.c.reminder.is_not(None))
        query = select(channels).where(wanted, channels.c.removed.is_(None))
        return [Channel(**row._asdict()) for row in await self._connection.execute(query)]

    async def change(self, channel: str, **changes: Any) -> None:
        await self._add(channels, **asdict(Channel(channel)))
        if changes:
            await self._connection.execute(
                update(channels).where(channels.c.channel == channel).values(changes)
            )

    async def members(self, channel: str) -> list[Member]:
        query = select(members.c.player, members.c.name, members.c.username, members.c.remind)
        rows = await self._connection.execute(query.where(members.c.channel == channel))
        return [Member(*row) for row in rows]

    async def names(self, channel: str) -> dict[str, str]:
        return {member.player: member.name for member in await self.members(channel)}

    async def enrol(self, channel: str, player: str, name: str, **changes: Any) -> None:
        """Add a member, or bring their name up to date."""
        await self._put(members, channel=channel, player=player, name=name, **changes)

    async def enrol_if_new(self, channel: str, player: str, name: str) -> None:
        """For history, whose names are older than any that the channel has already."""
        await self._add(members, channel=channel, player=player, name=name)

    async def claim_post(self, channel: str, kind: str, day: str) -> bool:
        """True for just one caller, whichever process it is in."""
        return await self._add(posts, channel=channel, kind=kind, day=day)

    async def release_post(self, channel: str, kind: str, day: str) -> None:
        await self._connection.execute(delete(posts).filter_by(channel=channel, kind=kind, day=day))

    async def has_post(self, channel: str, kind: str, day: str) -> bool:
        query = select(posts).filter_by(channel=channel, kind=kind, day=day)
        return (await self._connection.execute(query)).first() is not None

    async def mark_removed(self, place: str, time: datetime | None) -> None:
        """Start, or with None stop, the countdown of a channel or of all those of a server."""
        chosen = or_(channels.c.channel == place, channels.c.server == place)
        counting = channels.c.removed.is_(None) if time else true()
        removed = seconds(time) if time else None
        await self._connection.execute(
            update(channels).where(chosen, counting).values(removed=removed)
        )

    async def move(self, old: str, new: str) -> None:
        """Give a channel a new id. Where both hold a row, the older channel's stands."""
        # The new chat numbers its messages afresh, so the old ids would match the wrong ones.
        await self._connection.execute(update(results).filter_by(channel=old).values(message=None))
        for table in _tables_by_channel():
            copied = [literal(new) if column.name == "channel" else column for column in table.c]
            insert = self._insert(table).from_select(
                table.c.keys(), select(*copied).where(table.c.channel == old)
            )
            keys = table.primary_key.columns.keys()
            changes = {name: insert.excluded[name] for name in table.c.keys() if name not in keys}  # noqa: SIM118
            await self._connection.execute(
                insert.on_conflict_do_update(index_elements=keys, set_=changes)
                if changes
                else insert.on_conflict_do_nothing()
            )
            await self._connection.execute(delete(table).where(table.c.channel == old))

    async def sweep(self, now: datetime) -> None:
        due = select(channels.c.channel).where(
            channels.c.removed <= seconds(now - KEPT_AFTER_REMOVAL)
        )
        for channel in (await self._connection.scalars(due)).all():
            for table in _tables_by_channel():
                await self._connection.execute(delete(table).where(table.c.channel == channel))
