"""All the queries, on one connection."""

from datetime import datetime

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.answers import Answers
from bot.store.boards import Boards
from bot.store.channels import Channels
from bot.store.dialogue import Dialogue
from bot.store.entries import Entries
from bot.store.erasure import Erasure
from bot.store.players import Players
from bot.store.results import Results


class Session:
    def __init__(self, connection: AsyncConnection) -> None:
        self.answers = Answers(connection)
        self.boards = Boards(connection)
        self.channels = Channels(connection)
        self.dialogue = Dialogue(connection)
        self.entries = Entries(connection)
        self.erasure = Erasure(connection)
        self.players = Players(connection)
        self.results = Results(connection)

    async def sweep(self, now: datetime) -> None:
        """Delete what has expired."""
        await self.channels.sweep(now)
        await self.dialogue.sweep(now)
        await self.players.sweep(now)
