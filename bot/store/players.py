"""A player's settings and games."""

from collections.abc import Collection
from dataclasses import asdict
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import and_, delete, select, update

from bot.store.glance import GAMES_KEPT, saved_game
from bot.store.models import OvertakenError, Preferences, SavedGame
from bot.store.queries import Queries, seconds
from bot.store.schema import drafts, games, players

DRAFTS_KEPT = timedelta(hours=12)


class Players(Queries):
    async def prefer(self, player: str, changes: dict[str, Any]) -> None:
        await self._enrol(player)
        await self._connection.execute(update(players).where(players.c.player == player), changes)

    async def save_game(self, player: str, game: SavedGame, revision: int) -> None:
        """Write a game, unless the player's games have moved on since `revision` was read."""
        await self._enrol(player)
        unchanged = and_(players.c.player == player, players.c.revision == revision)
        moved = await self._connection.execute(
            update(players).where(unchanged).values(revision=revision + 1)
        )
        if moved.rowcount != 1:
            raise OvertakenError
        await self._put(
            games,
            player=player,
            number=game.number,
            variant=game.variant,
            hard=game.hard,
            turns=" ".join(f"{word}={colours}" for word, colours in game.turns),
            updated=seconds(game.updated),
            hinted=game.hinted,
        )
        await self._connection.execute(delete(drafts).where(drafts.c.player == player))

    async def recent_games(self, player: str, now: datetime) -> list[SavedGame]:
        """Return each game that is still kept, the latest first."""
        kept = games.c.updated > seconds(now - GAMES_KEPT)
        query = select(games).where(games.c.player == player, kept).order_by(games.c.number.desc())
        return [saved_game(*row[1:]) for row in await self._connection.execute(query)]

    async def hinted_games(self, wanted: Collection[str]) -> dict[str, list[SavedGame]]:
        query = select(games).where(games.c.player.in_(wanted), games.c.hinted)
        found: dict[str, list[SavedGame]] = {}
        for player, *game in await self._connection.execute(query):
            found.setdefault(player, []).append(saved_game(*game))
        return found

    async def draft(self, player: str, word: str) -> str | None:
        """Return the colours that the player has tapped so far for a word."""
        await self._lock(f"draft {player}")
        query = select(drafts.c.colours).where(drafts.c.player == player, drafts.c.word == word)
        colours: str | None = await self._connection.scalar(query)
        return colours

    async def save_draft(self, player: str, word: str, colours: str, now: datetime) -> None:
        expires = seconds(now + DRAFTS_KEPT)
        await self._put(drafts, player=player, word=word, colours=colours, expires=expires)

    async def sweep(self, now: datetime) -> None:
        old = games.c.updated <= seconds(now - GAMES_KEPT)
        await self._connection.execute(delete(games).where(old))
        await self._connection.execute(delete(drafts).where(drafts.c.expires <= seconds(now)))

    async def _enrol(self, player: str) -> None:
        await self._add(players, player=player, revision=0, **asdict(Preferences()))
