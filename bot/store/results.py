"""The results that channels rank."""

from typing import Any

from sqlalchemy import Row, func, select

from bot.store.records import Result
from bot.store.schema import members, results
from bot.store.subject import Subject, moment, seconds


class Results(Subject):
    async def add(self, result: Result, name: str) -> bool:
        """Store a result unless the player has one for that puzzle, and say whether it was new."""
        await self._put(members, channel=result.channel, player=result.player, name=name)
        return await self._add(
            results,
            channel=result.channel,
            variant=result.variant,
            puzzle=result.puzzle,
            player=result.player,
            score=result.score,
            hard=result.hard,
            grid=" ".join(result.rows),
            message=result.message,
            time=seconds(result.time),
        )

    async def of_puzzle(self, channel: str, variant: str, puzzle: int) -> list[Result]:
        query = select(results).where(
            results.c.channel == channel, results.c.variant == variant, results.c.puzzle == puzzle
        )
        return [_result(row) for row in await self._connection.execute(query)]

    async def latest(
        self, player: str, channel: str | None = None, puzzle: int | None = None
    ) -> Result | None:
        query = select(results).where(results.c.player == player)
        query = query if channel is None else query.where(results.c.channel == channel)
        query = query if puzzle is None else query.where(results.c.puzzle == puzzle)
        query = query.order_by(results.c.time.desc(), results.c.puzzle.desc()).limit(1)
        row = (await self._connection.execute(query)).first()
        return _result(row) if row else None

    async def newest_puzzle(self, channel: str, variant: str) -> int | None:
        query = select(func.max(results.c.puzzle)).where(
            results.c.channel == channel, results.c.variant == variant
        )
        puzzle: int | None = await self._connection.scalar(query)
        return puzzle

    async def names(self, channel: str) -> dict[str, str]:
        query = select(members.c.player, members.c.name).where(members.c.channel == channel)
        return {row.player: row.name for row in await self._connection.execute(query)}


def _result(row: Row[Any]) -> Result:
    key = (row.channel, row.variant, row.puzzle, row.player)
    return Result(*key, row.score, row.hard, tuple(row.grid.split()), row.message, moment(row.time))
