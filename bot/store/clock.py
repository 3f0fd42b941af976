"""Mends the times that were stored while the clock was ahead."""

import logging
from datetime import datetime, timedelta

from sqlalchemy import exists, func, select, update

from bot.store import schema
from bot.store.queries import Queries, moment, seconds

MAX_LEAD = timedelta(days=1)  # no true time in these columns is further ahead
NOW = timedelta()
# Each column that does harm while it lies in the future, and how long ago to put it instead.
PULLED_BACK = (
    (schema.channels.c.read_to, timedelta(days=7)),  # reading a message twice changes nothing
    (schema.channels.c.removed, NOW),
    (schema.forgotten.c.time, NOW),
    (schema.removals.c.time, NOW),
    (schema.games.c.updated, NOW),
    (schema.questions.c.expires, NOW),
    (schema.drafts.c.expires, NOW),
    (schema.ladders.c.expires, NOW),
    (schema.set_aside.c.due, NOW),
)

log = logging.getLogger(__name__)


class Clock(Queries):
    async def pull_back(self, now: datetime) -> None:
        ahead = (exists().where(column > seconds(now + MAX_LEAD)) for column, _ in PULLED_BACK)
        if not any((await self._connection.execute(select(*ahead))).one()):
            return
        # A platform dates its messages, so they show if it is this clock that is behind.
        newest = select(func.max(schema.results.c.time)).where(
            schema.results.c.message.is_not(None)
        )
        now = max(now, moment(await self._connection.scalar(newest) or 0))
        for column, ago in PULLED_BACK:
            wrong = update(column.table).where(column > seconds(now + MAX_LEAD))
            mended = await self._connection.execute(wrong.values({column: seconds(now - ago)}))
            if mended.rowcount:
                text = "The clock must have been ahead: %s lay in the future in %d rows. Mended."
                log.warning(text, column, mended.rowcount)
