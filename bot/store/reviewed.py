"""The games that players had reviewed, kept until they ask to be forgotten."""

import json
from collections.abc import Collection, Sequence
from dataclasses import asdict
from typing import Any

from sqlalchemy import Row, and_, delete, func, or_, select

from bot.league.eligibility import OPEN_AT_MOST
from bot.solver.clues import Turn
from bot.store.models import Key, Result, ReviewedGame, Slip
from bot.store.queries import Queries, moment, seconds
from bot.store.schema import players, reviewed

NO_PUZZLE = -1
MIN_GAMES_FOR_USUAL = 3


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

    async def games(self, player: str | None) -> list[ReviewedGame]:
        """Return a player's games, or with None everyone's, in the order of their reviews."""
        query = select(reviewed).order_by(reviewed.c.time, *reviewed.primary_key)
        query = query if player is None else query.where(reviewed.c.player == player)
        return [_game(row) for row in await self._connection.execute(query)]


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
