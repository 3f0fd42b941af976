"""All the queries, on one connection."""

from datetime import datetime

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.answers import Answers
from bot.store.boards import Boards
from bot.store.channels import Channels
from bot.store.dialogue import Dialogue
from bot.store.digests import Digests
from bot.store.entries import Entries
from bot.store.erasure import Erasure
from bot.store.players import Players
from bot.store.results import Results
from bot.store.reviewed import Reviewed
from bot.store.skills import Skills


class Session:
    def __init__(self, connection: AsyncConnection) -> None:
        self.answers = Answers(connection)
        self.boards = Boards(connection)
        self.channels = Channels(connection)
        self.dialogue = Dialogue(connection)
        self.digests = Digests(connection)
        self.entries = Entries(connection)
        self.erasure = Erasure(connection)
        self.players = Players(connection)
        self.results = Results(connection)
        self.reviewed = Reviewed(connection)
        self.skills = Skills(connection)

    async def sweep(self, now: datetime) -> None:
        """Delete what has expired."""
        await self.channels.sweep(now)
        await self.dialogue.sweep(now)
        await self.digests.sweep(now)
        await self.players.sweep(now)
