"""The results that channels rank."""

import hashlib
from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Row, and_, delete, func, or_, select, update

from bot.store.records import PASTE, Result
from bot.store.schema import forgotten, removals, results, reviews
from bot.store.subject import Subject, moment, seconds

KEY = ("channel", "variant", "puzzle", "player")


def digest_of(player: str) -> str:
    """What is kept of a forgotten player: enough to recognise the id, and not the id itself."""
    return hashlib.sha256(player.encode()).hexdigest()


class Results(Subject):
    async def add(self, result: Result) -> bool:
        """Store a result, and say whether it now stands in place of none or of a weaker one.

        A player's own paste beats any other source, and of two pastes the earlier stands.
        """
        return await self.add_all([result]) == 1

    async def add_all(self, batch: Sequence[Result]) -> int:
        """As `add`, for results with different keys; return how many now stand."""
        insert = self._insert(results)
        new = insert.excluded
        is_stronger = and_(
            new.source == PASTE, or_(results.c.source != PASTE, new.time < results.c.time)
        )
        changes = {name: new[name] for name in results.c.keys() if name not in KEY}  # noqa: SIM118
        statement = insert.on_conflict_do_update(
            index_elements=KEY, set_=changes, where=is_stronger
        )
        if not batch:
            return 0
        written = await self._connection.execute(
            statement.returning(results.c.puzzle), [_values(result) for result in batch]
        )
        return len(written.all())

    async def admissible(self, batch: Sequence[Result]) -> list[Result]:
        """Leave out what was withdrawn, removed or forgotten, which history must not bring back."""
        digests = {player: digest_of(player) for player in {result.player for result in batch}}
        query = select(forgotten).where(forgotten.c.digest.in_(digests.values()))
        since = {row.digest: row.time for row in await self._connection.execute(query)}
        query = select(removals).where(removals.c.channel.in_({it.channel for it in batch}))
        removed = {tuple(row) for row in await self._connection.execute(query)}
        return [
            result
            for result in batch
            if result.key not in removed
            and seconds(result.time) > since.get(digests[result.player], 0)
        ]

    async def get(self, key: tuple[str, str, int, str]) -> Result | None:
        return next(iter(await self._where(_is(key))), None)

    async def remove(self, key: tuple[str, str, int, str], for_good: bool = False) -> bool:
        """`for_good` keeps a backfill or an import from adding it again."""
        removed = (await self._connection.execute(delete(results).where(_is(key)))).rowcount == 1
        if removed and for_good:
            await self._add(removals, **dict(zip(KEY, key, strict=True)))
        return removed

    async def of_messages(self, channel: str, messages: Collection[str]) -> list[Result]:
        return await self._where(results.c.channel == channel, results.c.message.in_(messages))

    async def of_puzzle(self, channel: str, variant: str, puzzle: int) -> list[Result]:
        return await self._where(
            results.c.channel == channel, results.c.variant == variant, results.c.puzzle == puzzle
        )

    async def of_player(self, player: str) -> list[Result]:
        return await self._where(results.c.player == player)

    async def everything(self) -> list[Result]:
        return await self._where()

    async def latest(
        self,
        player: str,
        channel: str | None = None,
        puzzle: int | None = None,
        variant: str | None = None,
    ) -> Result | None:
        wanted = {"player": player, "channel": channel, "puzzle": puzzle, "variant": variant}
        query = select(results).filter_by(
            **{key: it for key, it in wanted.items() if it is not None}
        )
        query = query.order_by(results.c.time.desc(), results.c.puzzle.desc()).limit(1)
        row = (await self._connection.execute(query)).first()
        return _result(row) if row else None

    async def newest_puzzle(self, channel: str, variant: str) -> int | None:
        query = select(func.max(results.c.puzzle)).where(
            results.c.channel == channel, results.c.variant == variant
        )
        puzzle: int | None = await self._connection.scalar(query)
        return puzzle

    async def attach_skill(self, game: Result, skill: int) -> None:
        """Give a skill to the player's matching results, in any channel, now or later.

        The first review stands, so that nobody can try other words for a better score.
        """
        match = _review_of(game)
        if await self._add(reviews, **match, skill=skill):
            await self._connection.execute(update(results).filter_by(**match).values(skill=skill))

    async def reviewed_skill(self, game: Result) -> int | None:
        query = select(reviews.c.skill).filter_by(**_review_of(game))
        skill: int | None = await self._connection.scalar(query)
        return skill

    async def _where(self, *conditions: ColumnElement[bool]) -> list[Result]:
        query = select(results).where(*conditions).order_by(*(results.c[name] for name in KEY))
        return [_result(row) for row in await self._connection.execute(query)]


def _is(key: tuple[str, str, int, str]) -> ColumnElement[bool]:
    return and_(*(results.c[name] == value for name, value in zip(KEY, key, strict=True)))


def _review_of(game: Result) -> dict[str, Any]:
    values = _values(game)
    return {name: values[name] for name in ("player", "variant", "puzzle", "grid", "hard")}


def _values(result: Result) -> dict[str, Any]:
    values = {**vars(result), "grid": " ".join(result.rows), "time": seconds(result.time)}
    del values["rows"]
    return values


def _result(row: Row[Any]) -> Result:
    values = row._asdict()
    return Result(rows=tuple(values.pop("grid").split()), time=moment(values.pop("time")), **values)
