"""The games that players had reviewed, kept until they ask to be forgotten."""

import json
from collections.abc import Collection, Sequence
from dataclasses import asdict
from typing import Any

from sqlalchemy import Row, Select, Table, and_, delete, exists, func, or_, select, tuple_

from bot.league.eligibility import OPEN_AT_MOST
from bot.solver.clues import Turn
from bot.store.models import FORFEIT, Key, Result, ReviewedGame, Slip
from bot.store.queries import Queries, moment, seconds
from bot.store.schema import players, results, reviewed

NO_PUZZLE = -1
MIN_GAMES_FOR_USUAL = 3
PAGE_ROWS = 2000
Record = dict[str, Any]  # a row's values by column
_IS_ITS_GAME = and_(
    *(reviewed.c[name] == results.c[name] for name in ("player", "variant", "puzzle", "grid"))
)


class Reviewed(Queries):
    async def keep(self, game: ReviewedGame) -> None:
        """Store a game, unless it is kept already.

        It replaces the same game without a number, and other words for its puzzle's grid.
        """
        await self._lock(f"reviewed {game.player}")
        words = " ".join(game.words)
        grid = {"player": game.player, "variant": game.variant, "grid": " ".join(game.rows)}
        query = select(reviewed.c.puzzle).filter_by(**grid, words=words)
        puzzles = set(await self._connection.scalars(query))
        if puzzles and game.puzzle in (None, *puzzles):
            return
        if game.puzzle is not None:
            unnumbered = and_(reviewed.c.words == words, reviewed.c.puzzle == NO_PUZZLE)
            replaced = or_(unnumbered, reviewed.c.puzzle == game.puzzle)
            await self._connection.execute(delete(reviewed).filter_by(**grid).where(replaced))
        await self._add(
            reviewed,
            **grid,
            words=words,
            puzzle=NO_PUZZLE if game.puzzle is None else game.puzzle,
            hard=game.hard,
            time=seconds(game.time),
            skill=game.skill,
            slips=json.dumps([asdict(slip) for slip in game.slips]),
        )

    async def usual_skill(
        self, player: str, variant: str, without_words: Sequence[str]
    ) -> float | None:
        """Return the mean skill of the player's games with other words, or None with too few."""
        query = (
            select(func.count(reviewed.c.skill), func.sum(reviewed.c.skill))
            .filter_by(player=player, variant=variant)
            .where(reviewed.c.words != " ".join(without_words))
        )
        count, total = (await self._connection.execute(query)).one()
        return float(total / count) if count >= MIN_GAMES_FOR_USUAL else None

    async def awaiting(self, batch: Collection[Result]) -> dict[Key, tuple[str, ...]]:
        """Return the words of each result's game, if that was just reviewed with no number."""
        if not batch:
            return {}
        query = select(reviewed).filter_by(puzzle=NO_PUZZLE).order_by(reviewed.c.time.desc())
        query = query.where(
            reviewed.c.player.in_({result.player for result in batch}),
            reviewed.c.time >= seconds(min(result.time for result in batch) - OPEN_AT_MOST),
        )
        # The first review stands, so the earliest comes last.
        games = {
            (row.player, row.variant, row.grid): row.words
            for row in await self._connection.execute(query)
        }
        return {
            result.key: tuple(words.split())
            for result in batch
            if (words := games.get((result.player, result.variant, " ".join(result.rows))))
        }

    async def automatic(self, among: Collection[str]) -> set[str]:
        """Return those of these players who want a review after each paste."""
        query = select(players.c.player).filter_by(review="auto").where(players.c.player.in_(among))
        return set(await self._connection.scalars(query)) if among else set()

    async def games(self, player: str) -> list[ReviewedGame]:
        """Return a player's games, in the order of their reviews."""
        query = select(reviewed).filter_by(player=player)
        query = query.order_by(reviewed.c.time, *reviewed.primary_key)
        return [_game(row) for row in await self._connection.execute(query)]

    async def results_after(
        self, last: Record | None, player: str | None, channel: str | None
    ) -> list[Record]:
        """Return the next page of results, each with its game's `words`. None means any."""
        words = select(func.max(reviewed.c.words)).where(_IS_ITS_GAME).scalar_subquery()
        query = select(results, words.label("words")).where(results.c.source != FORFEIT)
        query = query.where(results.c.channel == channel) if channel else query
        return await self._page(query, results, last, player)

    async def games_after(
        self, last: Record | None, player: str | None, channel: str | None
    ) -> list[Record]:
        """Return the next page of games, each with whether it is `pasted` as a result."""
        pasted = exists().where(_IS_ITS_GAME, results.c.source != FORFEIT)
        query = select(reviewed, pasted.label("pasted"))
        query = query.where(pasted.where(results.c.channel == channel)) if channel else query
        return await self._page(query, reviewed, last, player)

    async def _page(
        self, query: Select[Any], table: Table, last: Record | None, player: str | None
    ) -> list[Record]:
        # A column that is fixed stays out of the comparison, or SQLite would not use its index.
        keys = [column for column in table.primary_key if not (player and column.name == "player")]
        if player:
            query = query.where(table.c.player == player)
        if last:
            query = query.where(tuple_(*keys) > tuple(last[column.name] for column in keys))
        rows = await self._connection.execute(query.order_by(*keys).limit(PAGE_ROWS))
        return [dict(row) for row in rows.mappings()]


def _game(row: Row[Any]) -> ReviewedGame:
    return ReviewedGame(
        row.player,
        row.variant,
        tuple(map(Turn, row.words.split(), row.grid.split())),
        None if row.puzzle == NO_PUZZLE else row.puzzle,
        row.hard,
        moment(row.time),
        row.skill,
        tuple(Slip(**slip) for slip in json.loads(row.slips)),
    )
