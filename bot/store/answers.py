"""The archive of past answers."""

from collections.abc import Mapping

from sqlalchemy import select

from bot.store.queries import Queries
from bot.store.schema import answers


class Answers(Queries):
    async def of(self, variant: str) -> dict[int, str]:
        """Every word by puzzle, live ones too: a hint must use `Store.past_answers` instead."""
        query = select(answers.c.puzzle, answers.c.word).where(answers.c.variant == variant)
        return {row.puzzle: row.word for row in await self._connection.execute(query)}

    async def add(self, variant: str, puzzle: int, word: str) -> bool:
        """Store an answer unless the puzzle has one, and say whether it was new."""
        return await self._add(answers, variant=variant, puzzle=puzzle, word=word)

    async def put(self, variant: str, words: Mapping[int, str]) -> None:
        """Store words by puzzle, in place of any that those puzzles have."""
        rows = [{"variant": variant, "puzzle": puzzle, "word": words[puzzle]} for puzzle in words]
        await self._put_all(answers, rows)
