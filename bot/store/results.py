"""The results that channels rank."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Row, Table, and_, delete, exists, or_, select, update

from bot.store.models import PASTE, Key, Result
from bot.store.queries import Queries, in_key_order, moment, seconds
from bot.store.schema import removals, repeats, results, reviews

KEY = ("channel", "variant", "puzzle", "player")
REVIEW_KEY = ("player", "variant", "puzzle", "grid", "hard")


class Results(Queries):
    async def add_all(self, batch: Sequence[Result]) -> list[Result]:
        """Store results, and return those that now stand in place of none or of a weaker one.

        A player's own paste beats any other source, and of two messages the earlier stands.
        """
        strongest: dict[Key, Result] = {}
        for result in sorted(batch, key=lambda result: (result.source != PASTE, result.time)):
            strongest.setdefault(result.key, result)
        if not strongest:
            return []
        insert = self._insert(results)
        new = insert.excluded
        # A paste that arrives after its own edit must not undo the edit.
        is_earlier = and_(
            new.time < results.c.time, new.message.is_distinct_from(results.c.message)
        )
        statement = insert.on_conflict_do_update(
            index_elements=KEY,
            set_={name: new[name] for name in results.c.keys() if name not in KEY},  # noqa: SIM118
            where=and_(new.source == PASTE, or_(results.c.source != PASTE, is_earlier)),
        )
        written = await self._connection.execute(
            statement.returning(*results.primary_key),
            in_key_order(results, [_values(result) for result in strongest.values()]),
        )
        return [strongest[row.channel, row.variant, row.puzzle, row.player] for row in written]

    async def get(self, key: Key) -> Result | None:
        return next(iter(await self._where(_is(key))), None)

    async def remove(self, key: Key) -> None:
        await self._connection.execute(delete(results).where(_is(key)))
        await self._connection.execute(delete(repeats).filter_by(**_named(key)))

    async def remove_for_good(self, result: Result, now: datetime) -> None:
        """Remove a result, and keep a backfill, an import or an edit from adding it again."""
        await self.remove(result.key)
        facts = {"source": result.source, "message": result.message, "time": seconds(now)}
        await self._put(removals, **_named(result.key), **facts)

    async def note_repeat(self, repeat: Result) -> None:
        await self._add(repeats, **_named(repeat.key), message=repeat.message)

    async def drop_repeats(self, channel: str, messages: Collection[str]) -> None:
        await self._connection.execute(delete(repeats).where(_in(repeats, channel, messages)))

    async def knows_any(self, channel: str, messages: Collection[str]) -> bool:
        """Return whether one of these messages holds a result, or repeats one."""
        found = (exists().where(_in(table, channel, messages)) for table in (results, repeats))
        return bool(await self._connection.scalar(select(or_(*found))))

    async def lose_messages(self, channel: str, messages: Collection[str]) -> None:
        """Remove these messages' results, except any that another message repeats."""
        await self.drop_repeats(channel, messages)
        for result in await self.of_messages(channel, messages):
            others = select(repeats.c.message).filter_by(**_named(result.key))
            if heir := await self._connection.scalar(others.order_by(repeats.c.message)):
                inherit = update(results).where(_is(result.key)).values(message=heir)
                await self._connection.execute(inherit)
                spent = delete(repeats).filter_by(**_named(result.key), message=heir)
                await self._connection.execute(spent)
            else:
                await self.remove(result.key)

    async def of_messages(self, channel: str, messages: Collection[str]) -> list[Result]:
        return await self._where(_in(results, channel, messages))

    async def of_puzzle(self, channel: str, variant: str, puzzle: int) -> list[Result]:
        return await self._where(
            results.c.channel == channel, results.c.variant == variant, results.c.puzzle == puzzle
        )

    async def of_player(self, player: str) -> list[Result]:
        return await self._where(results.c.player == player)

    async def everything(self) -> list[Result]:
        return await self._where()

    async def latest(self, player: str, **wanted: str | int | None) -> Result | None:
        """Return the player's newest result among those with these values. None is any value."""
        given = {name: value for name, value in wanted.items() if value is not None}
        query = select(results).filter_by(player=player, **given)
        query = query.order_by(results.c.time.desc(), results.c.puzzle.desc()).limit(1)
        row = (await self._connection.execute(query)).first()
        return _result(row) if row else None

    async def attach_skill(
        self, player: str, variant: str, puzzle: int, rows: Sequence[str], hard: bool, skill: int
    ) -> None:
        """Give a skill to the player's matching results, in any channel, now or later.

        The first review stands, so that nobody can try other words for a better score.
        """
        match = dict(zip(REVIEW_KEY, (player, variant, puzzle, " ".join(rows), hard), strict=True))
        if await self._add(reviews, **match, skill=skill):
            await self._connection.execute(update(results).filter_by(**match).values(skill=skill))

    async def with_skills(self, batch: Sequence[Result]) -> list[Result]:
        """Give each result the skill of an earlier review of it."""
        query = select(reviews).where(
            reviews.c.player.in_({result.player for result in batch}),
            reviews.c.puzzle.in_({result.puzzle for result in batch}),
        )
        skills = {row[:-1]: row.skill for row in await self._connection.execute(query)}
        return [
            replace(result, skill=skills[key]) if (key := _review_key(result)) in skills else result
            for result in batch
        ]

    async def _where(self, *conditions: ColumnElement[bool]) -> list[Result]:
        query = select(results).where(*conditions).order_by(*(results.c[name] for name in KEY))
        return [_result(row) for row in await self._connection.execute(query)]


def _named(key: Key) -> dict[str, Any]:
    return dict(zip(KEY, key, strict=True))


def _is(key: Key) -> ColumnElement[bool]:
    return and_(*(results.c[name] == value for name, value in _named(key).items()))


def _in(table: Table, channel: str, messages: Collection[str]) -> ColumnElement[bool]:
    return and_(table.c.channel == channel, table.c.message.in_(messages))


def _review_key(game: Result) -> tuple[object, ...]:
    return game.player, game.variant, game.puzzle, " ".join(game.rows), game.hard


def _values(result: Result) -> dict[str, Any]:
    values = {**vars(result), "grid": " ".join(result.rows), "time": seconds(result.time)}
    del values["rows"]
    return values


def _result(row: Row[Any]) -> Result:
    values = row._asdict()
    return Result(rows=tuple(values.pop("grid").split()), time=moment(values.pop("time")), **values)
