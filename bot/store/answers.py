"""Writes the archive of past answers. Only `Store.past_answers` reads a word."""

import secrets
from collections.abc import Mapping

from sqlalchemy import select

from bot.store.glance import REVISION_NOTE
from bot.store.queries import Queries
from bot.store.schema import answers, notes


class Answers(Queries):
    async def puzzles(self, variant: str) -> set[int]:
        """Return the puzzles that have an answer."""
        return set(
            await self._connection.scalars(select(answers.c.puzzle).filter_by(variant=variant))
        )

    async def add(self, variant: str, puzzle: int, word: str) -> bool:
        """Store an answer unless the puzzle has one, and return whether it was new."""
        if is_new := await self._add(answers, variant=variant, puzzle=puzzle, word=word):
            await self.mark_changed()
        return is_new

    async def put(self, variant: str, words: Mapping[int, str]) -> set[int]:
        """Store words by puzzle, in place of any others, and return the puzzles that changed."""
        if not words:
            return set()
        insert = self._insert(answers)
        statement = insert.on_conflict_do_update(
            index_elements=["variant", "puzzle"],
            set_={"word": insert.excluded.word},
            where=answers.c.word != insert.excluded.word,
        )
        rows = [
            {"variant": variant, "puzzle": puzzle, "word": words[puzzle]}
            for puzzle in sorted(words)
        ]
        if changed := set(
            await self._connection.scalars(statement.returning(answers.c.puzzle), rows)
        ):
            await self.mark_changed()
        return changed

    async def mark_changed(self) -> None:
        """Make every process drop its cached archive. A counter could repeat after a restore."""
        await self._put(notes, key=REVISION_NOTE, value=secrets.token_hex(16))
