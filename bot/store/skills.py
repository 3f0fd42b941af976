"""The skills of reviewed games, kept so that a result finds its skill whenever it is pasted."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import delete, select, update

from bot.solver.clues import Turn
from bot.solver.game import Game
from bot.store.models import Result
from bot.store.queries import Queries, seconds
from bot.store.schema import results, reviews


class ReviewKey(NamedTuple):
    player: str
    variant: str
    puzzle: int
    grid: str
    hard: bool


class Unchecked(NamedTuple):
    key: ReviewKey
    puzzle: int
    turns: tuple[Turn, ...]


class Skills(Queries):
    async def attach(
        self, player: str, game: Game, puzzle: int, skill: int, since: datetime
    ) -> None:
        """Give a skill to the player's matching results from `since` on, in any channel.

        The first review stands, so that nobody can try other words for a better score.
        """
        words, grid = (" ".join(column) for column in zip(*game.turns, strict=True))
        key = ReviewKey(player, game.variant.name, puzzle, grid, game.hard)._asdict()
        if await self._add(reviews, **key, skill=skill, words=words, checked=False):
            matching = update(results).filter_by(**key).where(results.c.time >= seconds(since))
            await self._connection.execute(matching.values(skill=skill))

    async def given_to(self, batch: Sequence[Result]) -> list[Result]:
        """Return the results, each with the skill of an earlier review of it."""
        query = select(reviews).where(
            reviews.c.player.in_({result.player for result in batch}),
            reviews.c.puzzle.in_({result.puzzle for result in batch}),
        )
        skills = {ReviewKey(*row[:5]): row.skill for row in await self._connection.execute(query)}
        return [replace(result, skill=skills.get(_key(result), result.skill)) for result in batch]

    async def unchecked(self, variant: str, first: int, last: int) -> list[Unchecked]:
        """Return these puzzles' reviews whose words have not been checked against the answer."""
        query = select(reviews).filter_by(checked=False, variant=variant)
        rows = await self._connection.execute(query.where(reviews.c.puzzle.between(first, last)))
        return [
            Unchecked(
                ReviewKey(*row[:5]),
                row.puzzle,
                tuple(map(Turn, row.words.split(), row.grid.split())),
            )
            for row in rows
        ]

    async def settle(self, verdicts: Mapping[Unchecked, bool]) -> None:
        """Keep each review that is right, and take the others back from their results."""
        for review, is_right in sorted(verdicts.items()):
            key = review.key._asdict()
            if is_right:
                await self._connection.execute(
                    update(reviews).filter_by(**key).values(checked=True)
                )
            else:
                await self._connection.execute(delete(reviews).filter_by(**key))
                await self._connection.execute(update(results).filter_by(**key).values(skill=None))


def _key(result: Result) -> ReviewKey:
    return ReviewKey(
        result.player, result.variant, result.puzzle, " ".join(result.rows), result.hard
    )
