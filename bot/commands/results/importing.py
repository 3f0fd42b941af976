"""`import`: results from a Telegram Desktop export or a spreadsheet."""

import asyncio
import io
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import UTC, datetime
from itertools import islice
from typing import IO, TYPE_CHECKING

from bot.chat.command import Kind, Option, Place
from bot.chat.events import MAX_UPLOAD_BYTES
from bot.chat.reply import Audience, Progress, Replies, Reply, Usage, UserError, line
from bot.commands import files
from bot.commands.context import Command, Context, Think
from bot.commands.league import channel_of, league_rules
from bot.commands.people import require_admin
from bot.commands.results.import_reading import Findings, Found, read_file
from bot.commands.results.past import AT_ONCE, Tally, add_entries, add_past, report
from bot.commands.setup import VARIANT
from bot.league.calendar import start_of
from bot.league.names import shortened
from bot.parsing.files.chats import ExportError
from bot.parsing.files.tables import TableError
from bot.parsing.files.telegram_export import HOW
from bot.solver.service import BusyError
from bot.store.models import PASTE, Entry, Result
from bot.store.spool import Spool

if TYPE_CHECKING:
    from bot.store.session import Session

MAX_AT_ONCE = 2
DIFFERS = "I hold another score, which stands until an admin discards that name."
ATTACH = (
    "Send me the file with this command, or reply to it with the command. It can be a CSV of "
    f"player, puzzle or date, and score, or a Telegram export. {HOW}"
)
ATTACH_OR_BACKFILL = (
    "Give this command a file: a CSV of player, puzzle or date, and score. "
    "For results that were pasted here before I came, use:"
)


async def import_results(ctx: Context) -> Replies:
    """Import a file. It needs no claim, since importing twice changes nothing."""
    if ctx.channel:
        await require_admin(ctx, (await channel_of(ctx)).channel)
    job = f"import {ctx.player} {ctx.event.id}"
    if sum(work.startswith("import ") for work in ctx.reading) >= MAX_AT_ONCE:
        raise BusyError
    ctx.reading.add(job)
    try:
        async with ctx.store.read() as session:
            here = await session.channels.get(ctx.channel or "")
        usual = league_rules(ctx, here, ctx.values.text("variant"))
        spool = Spool()
        async with _opened(ctx) as file:
            findings = await asyncio.to_thread(read_file, ctx, file, usual, spool)
        if findings.channel != ctx.channel:
            await require_admin(ctx, findings.channel)
        rows, total = iter(spool), len(spool)
        for start in range(0, total, AT_ONCE):
            async with ctx.store.write() as session:
                await _add(ctx, session, findings, [Found(*row) for row in islice(rows, AT_ONCE)])
            if start:
                yield Reply((line("Importing…"),), progress=Progress(start, total))
        finished = await _finished(ctx, findings.channel, findings.tally)
        if findings.is_elsewhere:  # not refused, as a group may have moved to a new chat
            note = line("Note: that file is the export of another chat.")
            finished = replace(finished, blocks=(*finished.blocks, note))
        yield finished
    finally:
        ctx.reading.discard(job)


@asynccontextmanager
async def _opened(ctx: Context) -> AsyncIterator[IO[bytes]]:
    """Open the command's file, and word what proves wrong with it as a refusal."""
    name = "that file"
    try:
        if not ctx.sender.operator:
            with io.BytesIO(await _uploaded(ctx)) as file:
                yield file
        elif "file" in ctx.values:
            name = str(path := files.host_path(ctx, "file"))
            with files.reading(path), path.open("rb") as file:
                yield file if file.seekable() else io.BytesIO(file.read())
        else:
            raise UserError("Name the file to import.", example=IMPORT.example)
    except (ExportError, TableError) as error:
        raise UserError(f"I can't import {name}. {error}") from None


async def _uploaded(ctx: Context) -> bytes:
    attachment = next((file for file in ctx.attachments if not file.is_picture), None)
    if attachment is None:
        if (platform := ctx.platform_of(ctx.player)) and platform.shows_past:
            raise UserError(ATTACH_OR_BACKFILL, example=Usage("channel", {"action": "backfill"}))
        raise UserError(ATTACH)
    if attachment.size > MAX_UPLOAD_BYTES:
        raise UserError(
            f"That file is over {MAX_UPLOAD_BYTES >> 20} MB. Export a shorter range of dates, "
            "or ask whoever runs this bot to import it in the terminal."
        )
    return await attachment.read()


async def _add(
    ctx: Context, session: "Session", findings: Findings, batch: Sequence[Found]
) -> None:
    tally = findings.tally
    results = [_result(ctx, findings, found) for found in batch if found.source == PASTE]
    tally.count(len(results), len(await add_past(session, results, findings.names)))
    if entries := [_entry(findings, found) for found in batch if found.source != PASTE]:
        differing = dict.fromkeys(await session.entries.contradicted(entries))
        await add_entries(
            session, [entry for entry in entries if entry not in differing], {}, tally
        )
        tally.refused += [
            (f"{shortened(entry.name.lstrip('@'))}, puzzle {entry.puzzle:,}", DIFFERS)
            for entry in differing
        ]


def _result(ctx: Context, findings: Findings, found: Found) -> Result:
    time, first = datetime.fromtimestamp(found.seconds, UTC), ctx.rules[found.variant].first_puzzle
    return Result(
        *(findings.channel, found.variant, found.puzzle, found.who, found.score, found.hard),
        rows=tuple(found.grid.split()),
        message=found.message if findings.shares_ids else None,
        time=time,
        began=start_of(first, found.puzzle) if first else time,
    )


def _entry(findings: Findings, found: Found) -> Entry:
    place = (findings.channel, found.who, found.variant, found.puzzle, 0)
    time = datetime.fromtimestamp(found.seconds, UTC)
    return Entry(*place, found.score, found.hard, found.source, time)


async def _finished(ctx: Context, channel: str, tally: Tally) -> Reply:
    async with ctx.store.write() as session:  # so that it is purged with the rest, in time
        if not (await session.channels.get(channel)).removed:
            await session.channels.visit({channel: (ctx.event.server, ctx.time)})
    title = f"Imported into {channel}." if ctx.sender.operator else "Import finished."
    return await report(ctx, channel, title, tally, ctx.sender.operator)


IMPORT = Command(
    "import",
    "For admins: add past results from a file",
    Think(import_results),
    Audience.CHANNEL,
    (Option("file", "A CSV of scores, or a chat's export", Kind.FILE, Place.NEXT), VARIANT),
    Usage("import", {"file": "scores.csv"}),
)
