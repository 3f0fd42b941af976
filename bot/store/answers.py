"""The archive of past answers."""

import secrets
from collections.abc import Mapping

from sqlalchemy import select

from bot.store.glance import REVISION_NOTE
from bot.store.queries import Queries
from bot.store.schema import answers, notes


class Answers(Queries):
    async def of(self, variant: str) -> dict[int, str]:
        """Return every word by puzzle, live ones too: a hint must use `Store.past_answers`."""
        query = select(answers.c.puzzle, answers.c.word).where(answers.c.variant == variant)
        return {row.puzzle: row.word for row in await self._connection.execute(query)}

    async def add(self, variant: str, puzzle: int, word: str) -> bool:
        """Store an answer unless the puzzle has one, and return whether it was new."""
        if is_new := await self._add(answers, variant=variant, puzzle=puzzle, word=word):
            await self.mark_changed()
        return is_new

    async def put(self, variant: str, words: Mapping[int, str]) -> None:
        """Store words by puzzle, in place of any that those puzzles have."""
        rows = [{"variant": variant, "puzzle": puzzle, "word": words[puzzle]} for puzzle in words]
        if rows:
            await self._put_all(answers, rows)
            await self.mark_changed()

    async def mark_changed(self) -> None:
        """Make every process drop its cached archive. A counter could repeat after a restore."""
        await self._put(notes, key=REVISION_NOTE, value=secrets.token_hex(16))
