"""The scores that boards are made from."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Text, case, cast, func, select

from bot.store.models import PASTE, Scores, Selection
from bot.store.queries import Queries, moment
from bot.store.schema import members, results

SEPARATOR = "\n"  # no id holds white space
MAX_RECENT_PASTES = 50


class Boards(Queries):
    async def scores(self, selection: Selection, puzzles: range | None = None) -> Scores:
        """Return a board's scores, fetched as a row a puzzle because a row a result is slow."""
        value = results.c.skill if selection.by_skill else results.c.score
        lists = (
            results.c.player,
            cast(func.coalesce(value, selection.lost), Text),
            case((results.c.assisted, results.c.player)),
        )
        joined = (func.aggregate_strings(column, SEPARATOR) for column in lists)
        query = (
            select(results.c.puzzle, *joined).where(*_chosen(selection)).group_by(results.c.puzzle)
        )
        if puzzles is not None:
            query = query.where(results.c.puzzle.between(puzzles.start, puzzles.stop - 1))
        rows = (await self._connection.execute(query.order_by(results.c.puzzle))).all()
        return await asyncio.to_thread(_scores, rows)

    async def first_puzzles(self, selection: Selection) -> dict[str, int]:
        """Return the puzzle of each member's first result."""
        own = select(results.c.puzzle).where(
            results.c.player == members.c.player, *_chosen(selection)
        )
        first = own.order_by(results.c.puzzle).limit(1).scalar_subquery()
        query = select(members.c.player, first).where(members.c.channel == selection.channel)
        rows = await self._connection.execute(query)
        return {player: puzzle for player, puzzle in rows if puzzle is not None}

    async def recent_pastes(self, channel: str, variant: str) -> list[tuple[int, datetime]]:
        """Return puzzles and when they were pasted, to date a variant that has no calendar."""
        query = select(results.c.puzzle, results.c.time).filter_by(
            channel=channel, variant=variant, source=PASTE
        )
        query = query.order_by(results.c.time.desc()).limit(MAX_RECENT_PASTES)
        return [(puzzle, moment(time)) for puzzle, time in await self._connection.execute(query)]


def _chosen(selection: Selection) -> list[ColumnElement[bool]]:
    chosen = [results.c.channel == selection.channel, results.c.variant == selection.variant]
    chosen += [results.c.hard] if selection.hard_only else []
    chosen += [~results.c.assisted] if selection.unassisted_only or selection.by_skill else []
    return chosen + ([results.c.skill.is_not(None)] if selection.by_skill else [])


def _scores(rows: Sequence[Sequence[Any]]) -> Scores:
    days = {
        puzzle: dict(zip(players.split(SEPARATOR), map(int, values.split(SEPARATOR)), strict=True))
        for puzzle, players, values, _ in rows
    }
    assisted = (player for *_, players in rows if players for player in players.split(SEPARATOR))
    return Scores(days, Counter(assisted))
