"""Stores a file's scores, tries that out, or takes them back, a short transaction at a time."""

import gc
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import asdict
from datetime import UTC, datetime
from itertools import groupby, islice
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from bot.commands.context import Context
from bot.commands.results.import_reading import Findings, Found
from bot.commands.results.past import AT_ONCE, Tally, add_entries, add_past, credited
from bot.league.calendar import start_of
from bot.league.names import shortened
from bot.store.models import PASTE, Entry, Result
from bot.store.spool import Spool

if TYPE_CHECKING:
    from bot.store.session import Session

DIFFERS = "I hold another score, which stands until an admin discards that name."
Batches = AsyncIterator[list[Found]]


class _RolledBackError(Exception):
    """Leaves a transaction without committing it."""


@asynccontextmanager
async def _transaction(ctx: Context) -> AsyncIterator["Session"]:
    # SQLAlchemy leaves each batch in a cycle of a few large objects. The collector goes by their
    # number, and would let hundreds of batches pile up.
    gc.collect(0)
    async with ctx.store.write() as session:
        yield session


async def spooled(spool: Spool) -> Batches:
    """Yield the scores in batches. Those that compete for one place stay together."""
    found = (Found(*values) for values in spool)
    places = (list(rivals) for _, rivals in groupby(found, attrgetter("place")))
    while batch := [score for place in islice(places, AT_ONCE) for score in place]:
        yield batch


async def keep_preview(ctx: Context, preview: str, findings: Findings, batches: Batches) -> None:
    """Keep a reading in the database, so that its button works after a restart, in any process."""
    part = 0
    async for batch in batches:
        async with _transaction(ctx) as session:
            await session.imports.keep_part(preview, part := part + 1, batch, ctx.time)
    async with _transaction(ctx) as session:
        await session.imports.keep_part(preview, 0, asdict(findings), ctx.time)


async def take_preview(ctx: Context, preview: str) -> tuple[Findings, Batches] | None:
    """Return a reading that was kept, to the first who asks."""

    async def take(part: int) -> Any:
        async with _transaction(ctx) as session:
            return await session.imports.take_part(preview, part)

    async def batches() -> Batches:
        part = 0
        while batch := await take(part := part + 1):
            yield [Found(*values) for values in batch]

    if not (kept := await take(0)):
        return None
    examples = [(where, Found(*values)) for where, values in kept["examples"]]
    return Findings(**kept | {"examples": examples, "tally": Tally(**kept["tally"])}), batches()


async def add(ctx: Context, findings: Findings, batch: Sequence[Found], *, for_real: bool) -> None:
    """Store scores and count the outcome. A dry run does just the same, and rolls it back."""
    results = [_result(ctx, findings, found) for found in batch if found.source == PASTE]
    entries = [_entry(findings, found) for found in batch if found.source != PASTE]
    with suppress(_RolledBackError):
        async with _transaction(ctx) as session:
            if results:
                await _add_results(session, results, findings)
            if entries:
                await _add_entries(session, entries, findings.tally)
            if not for_real:
                raise _RolledBackError


async def _add_results(session: "Session", results: Sequence[Result], findings: Findings) -> None:
    rivals = await session.imports.rivals(results)
    added = await add_past(session, results, findings.names)
    await session.imports.keep_displaced([rivals[new.key] for new in added if new.key in rivals])
    findings.tally.count(len(results), len(added))


async def _add_entries(session: "Session", entries: Sequence[Entry], tally: Tally) -> None:
    differing = dict.fromkeys(await session.entries.contradicted(entries))
    await add_entries(session, [entry for entry in entries if entry not in differing], {}, tally)
    tally.refused += [
        (f"{shortened(entry.name.lstrip('@'))}, puzzle {entry.puzzle:,}", DIFFERS)
        for entry in differing
    ]


def _result(ctx: Context, findings: Findings, found: Found) -> Result:
    time, rules = datetime.fromtimestamp(found.seconds, UTC), ctx.rules.get(found.variant)
    return Result(
        findings.channel,
        found.variant,
        found.puzzle,
        found.who,
        found.score,
        found.hard,
        rows=tuple(found.grid.split()),
        message=found.message if findings.shares_ids else None,
        time=time,
        file=findings.file,
        began=start_of(rules.first_puzzle, found.puzzle) if rules and rules.first_puzzle else time,
    )


def _entry(findings: Findings, found: Found) -> Entry:
    place = (findings.channel, found.who, found.variant, found.puzzle, 0)
    time = datetime.fromtimestamp(found.seconds, UTC)
    return Entry(*place, found.score, found.hard, found.source, time, file=findings.file)


async def take_back(ctx: Context, channel: str, file: str) -> tuple[int, int]:
    """Delete a file's results and held scores, and count each. What they hid stands again."""
    removed = held = 0
    players: set[str] = set()
    async with _transaction(ctx) as session:
        await session.imports.disown(channel, file)
    while True:
        async with _transaction(ctx) as session:
            owners = await session.imports.take_entries(channel, file, AT_ONCE)
            places = await session.imports.take_results(channel, file, AT_ONCE)
            await add_past(session, await session.imports.take_displaced(places), {})
        if not (owners or places):
            break
        removed, held = removed + len(places), held + owners.count(None)
        players.update(player for *_, player in places)
    last = None
    while players:
        async with _transaction(ctx) as session:
            hidden = await session.imports.without_results(channel, last, AT_ONCE)
            await add_past(session, [credited(entry, entry.player or "") for entry in hidden], {})
            if not hidden:
                await session.imports.drop_strangers(channel, players)
                break
        last = hidden[-1]
    return removed, held
