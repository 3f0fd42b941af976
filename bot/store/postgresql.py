"""PostgreSQL: a server that several processes can share."""

import re
from typing import Any
from urllib.parse import urlsplit

import asyncpg
from sqlalchemy import exc, func, select
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.store.database import Database
from bot.store.models import StoreError, UnavailableError
from bot.store.queries import lock_number

READERS, WRITERS = 6, 4
SECONDS_TO_CONNECT = 5
# Without this, a server that vanishes from the network would hold a statement for good.
SECONDS_TO_ANSWER = 120
LOCK_WAIT = "2s"
# The error codes that waiting may mend: connection, rollback, resources, lock, operator, disk,
# a server that has become a read-only standby, and a right that was taken away.
PASSING = ("08", "40", "53", "55P03", "57", "58", "25006", "42501", "XX")
BAD_LOGIN, NO_DATABASE = "28", "3D000"
BAD_OPTION = ("42704", "22023")
# Options of libpq that only tune it, and that asyncpg would pass on as settings of the server.
TUNING = re.compile(
    r"(connect_timeout|keepalives\w*|tcp_user_timeout|fallback_application_name)=.*"
    r"|(channel_binding|gssencmode)=(prefer|disable)"
)
CHECK = "Check WORDLE_COACH_DATABASE_URL"


class Postgresql(Database):
    def __init__(self, url: str) -> None:
        address, _, query = url.partition("://")[2].partition("?")
        options = "&".join(part for part in query.split("&") if not TUNING.fullmatch(part))
        self._url = f"postgresql://{address}?{options}" if options else f"postgresql://{address}"
        try:
            parts = urlsplit(self._url)
            is_split_wrongly = "@" in parts.path + parts.fragment or parts.netloc.count("@") > 1
        except ValueError:
            is_split_wrongly = True
        if is_split_wrongly:  # part of the password would be taken for a host, and be shown
            raise StoreError(f"{CHECK}: percent-encode any of @ / ? # [ ] in its password.")
        self.name = f"PostgreSQL at {parts.netloc.rpartition('@')[2]}{parts.path}"
        self._readers = self._engine(READERS, isolation_level="AUTOCOMMIT")
        self._writers = self._engine(WRITERS, isolation_level="READ COMMITTED")

    def _engine(self, connections: int, isolation_level: str) -> AsyncEngine:
        return create_async_engine(
            "postgresql+asyncpg://",
            async_creator=self._connect,
            isolation_level=isolation_level,
            pool_size=connections,
            max_overflow=0,
            hide_parameters=True,
        )

    async def _connect(self) -> Any:
        """Connect by the URL itself, since asyncpg knows libpq's options, such as `sslmode`."""
        try:
            return await asyncpg.connect(
                self._url,
                timeout=SECONDS_TO_CONNECT,
                command_timeout=SECONDS_TO_ANSWER,
                server_settings={"application_name": "wordle-coach", "lock_timeout": LOCK_WAIT},
            )
        except (ValueError, OverflowError):  # its text may quote the password
            raise StoreError(
                f"{CHECK}: it must look like postgresql://user:password@host:5432/name."
            ) from None
        except asyncpg.PostgresError as error:
            if error.sqlstate not in BAD_OPTION:
                raise
            raise StoreError(f"{CHECK}: take out the option that gives “{error}”.") from None

    def _explained(self, error: Exception) -> Exception | None:
        cause: BaseException = error
        if isinstance(error, exc.DBAPIError) and error.orig:
            cause = error.orig.__cause__ or error.orig
        code = getattr(cause, "sqlstate", None) or ""
        text = str(cause).partition("\n")[0]
        if code.startswith((BAD_LOGIN, NO_DATABASE)):
            return StoreError(f"PostgreSQL refused me: {text}. {CHECK}.")
        if code.startswith(PASSING):
            return UnavailableError(text)
        if isinstance(cause, OSError) or getattr(error, "connection_invalidated", False):
            return UnavailableError("the database server cannot be reached")
        return None

    async def _before_migrating(self, connection: AsyncConnection) -> None:
        """Take a lock, so that of several processes that start together only one migrates."""
        await connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
        await connection.execute(select(func.pg_advisory_xact_lock(lock_number("migration"))))

    async def _freeze_view(self, connection: AsyncConnection) -> None:
        await connection.execution_options(isolation_level="REPEATABLE READ")

    async def faults(self) -> list[str]:
        [(read_only, may_create, encoding)] = await self.query(
            "SELECT current_setting('transaction_read_only'), "
            "has_schema_privilege(current_schema(), 'CREATE'), current_setting('server_encoding')",
            {},
        )
        faults = {
            f"It is read-only. {CHECK}: it must name the primary server.": read_only == "on",
            "I may not create tables. Make this user the database's owner.": not may_create,
            f"Its encoding is {encoding}, which cannot hold every name. Create it with "
            "ENCODING 'UTF8'.": encoding not in ("UTF8", "SQL_ASCII"),
        }
        return [fault for fault, is_found in faults.items() if is_found]
