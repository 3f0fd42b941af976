"""`import`: results from a Telegram Desktop export or a spreadsheet."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime

from bot.chat.command import Kind, Option, Place
from bot.chat.events import MAX_UPLOAD_BYTES, Said, Sender
from bot.chat.ids import TERMINAL_CHANNEL, clean_name, platform_name
from bot.chat.reply import Audience, Progress, Replies, Reply, Usage, UserError, line
from bot.commands import files
from bot.commands.context import Command, Context, Think
from bot.commands.league import league_rules
from bot.commands.people import require_admin
from bot.commands.results.past import AT_ONCE, Tally, add_entries, add_past, report, results_in
from bot.commands.setup import VARIANT
from bot.league.calendar import live_puzzles, start_of
from bot.league.names import folded, shortened
from bot.parsing.files.score_sheets import Sheet, read_sheet
from bot.parsing.files.tables import TableError
from bot.parsing.files.telegram_export import (
    HOW,
    Export,
    ExportError,
    Posted,
    is_export,
    read_export,
)
from bot.solver.service import BusyError
from bot.store.models import SPREADSHEET, Entry

MAX_FILE_BYTES = 1024 * 2**20
MAX_AT_ONCE = 2
MESSAGES_AT_ONCE = 2 * AT_ONCE
LONG_AGO = datetime(2021, 1, 1, tzinfo=UTC)  # stands for the day of a puzzle that has no date
DIFFERS = "I hold another score, which stands until an admin discards that name."
ATTACH = (
    "Send me the file with this command, or reply to it with the command. It can be a CSV of "
    f"player, puzzle or date, and score, or a Telegram export. {HOW}"
)


async def import_results(ctx: Context) -> Replies:
    """Import a file. It needs no claim, since importing twice changes nothing."""
    if ctx.channel:
        await require_admin(ctx, ctx.channel)
    job = f"import {ctx.player} {ctx.event.id}"
    if sum(work.startswith("import ") for work in ctx.reading) >= MAX_AT_ONCE:
        raise BusyError
    ctx.reading.add(job)
    try:
        name, content = await _file(ctx)
        importing = _import_export if is_export(content) else _import_sheet
        async for reply in importing(ctx, content):
            yield reply
    except (ExportError, TableError) as error:
        raise UserError(f"I can't import {name}. {error}") from None
    finally:
        ctx.reading.discard(job)


async def _file(ctx: Context) -> tuple[str, bytes]:
    if ctx.sender.operator:
        if "file" not in ctx.values:
            raise UserError("Name the file to import.", example=IMPORT.example)
        path = files.host_path(ctx, "file")
        return str(path), await asyncio.to_thread(files.read_bytes, path, MAX_FILE_BYTES)
    attachment = next((file for file in ctx.attachments if not file.is_picture), None)
    if attachment is None:
        raise UserError(ATTACH)
    if attachment.size > MAX_UPLOAD_BYTES:
        raise UserError(
            f"That file is over {MAX_UPLOAD_BYTES >> 20} MB. Export a shorter range of dates, "
            "or ask whoever runs this bot to import it in the terminal."
        )
    return "that file", await attachment.read()


async def _import_export(ctx: Context, content: bytes) -> Replies:
    named = None if ctx.channel == TERMINAL_CHANNEL else ctx.channel
    export = await asyncio.to_thread(read_export, content, named)
    if (channel := named or export.channel) is None:
        raise ExportError("It is not the export of a group.")
    if not channel.startswith("telegram:"):
        raise ExportError("Its players are on Telegram, so it belongs to a Telegram group.")
    if named is None:
        await require_admin(ctx, channel)
    tally, messages = Tally(), export.messages
    names = {post.player: clean_name(post.name) for post in messages if post.player and post.name}
    for start in range(0, len(messages), MESSAGES_AT_ONCE):
        events = _as_events(ctx, channel, messages[start : start + MESSAGES_AT_ONCE], tally)
        results = await asyncio.to_thread(results_in, ctx, events, tally)
        if not _shares_ids(export, channel):
            results = [replace(result, message=None) for result in results]
        async with ctx.store.write() as session:
            tally.count(len(results), len(await add_past(session, results, names)))
        if start:
            yield Reply((line("Importing…"),), progress=Progress(start, len(messages)))
    finished = await _finished(ctx, channel, tally)
    if export.channel != channel:  # not refused, as a group may have moved to a new chat
        note = line("Note: that file is the export of another chat.")
        finished = replace(finished, blocks=(*finished.blocks, note))
    yield finished


def _shares_ids(export: Export, channel: str) -> bool:
    """Return whether the export's message ids are the bot's too, as only in a supergroup."""
    return export.channel == channel and channel.startswith("telegram:-100")


def _as_events(ctx: Context, channel: str, messages: Sequence[Posted], tally: Tally) -> list[Said]:
    own = f"telegram:{(ctx.settings.telegram_token or '').partition(':')[0]}"
    tally.refused += [
        (f"Message {post.message[:20]}", "It has no date.")
        for post in messages
        if post.text and not post.time
    ]
    return [
        Said(
            sender=Sender(post.player or "", "", anonymous=post.player is None),
            time=min(post.time, ctx.time),
            channel=channel,
            message=post.message if re.fullmatch("[0-9]{1,20}", post.message) else None,
            text=post.text,
        )
        for post in messages
        if post.time and post.player != own
    ]


async def _import_sheet(ctx: Context, content: bytes) -> Replies:
    if (channel := ctx.channel) is None:
        raise UserError("A spreadsheet does not say whose league it is. Send it in the group.")
    async with ctx.store.read() as session:
        rules = league_rules(ctx, await session.channels.get(channel), ctx.values.text("variant"))
    sheet, tally = await asyncio.to_thread(read_sheet, content, rules, ctx.rules), Tally()
    entries = await asyncio.to_thread(_entries, ctx, channel, sheet, tally)
    if not (entries or tally.refused):
        raise TableError("It holds no scores.")
    for start in range(0, len(entries), AT_ONCE):
        async with ctx.store.write() as session:
            batch = entries[start : start + AT_ONCE]
            differing = set(await session.entries.contradicted(batch))
            await add_entries(
                session, [entry for entry in batch if entry not in differing], {}, tally
            )
        tally.refused += [
            (f"{shortened(entry.name.lstrip('@'))}, puzzle {entry.puzzle:,}", DIFFERS)
            for entry in batch
            if entry in differing
        ]
        if start:
            yield Reply((line("Importing…"),), progress=Progress(start, len(entries)))
    yield await _finished(ctx, channel, tally)


def _entries(ctx: Context, channel: str, sheet: Sheet, tally: Tally) -> list[Entry]:
    an_id = re.compile(rf"{re.escape(platform_name(channel))}:[\w-]{{1,40}}")
    entries: dict[tuple[str, str, int], Entry] = {}
    refused = list(sheet.refused)
    for row in sheet.scores:
        first = ctx.rules[row.variant].first_puzzle
        if first and row.puzzle >= live_puzzles(first, ctx.time).stop:
            refused.append((row.line, f"Puzzle {row.puzzle:,} hasn't begun anywhere yet."))
            continue
        name = row.name if an_id.fullmatch(row.name) else folded(row.name)
        time = start_of(first, row.puzzle) if first else LONG_AGO
        entry = Entry(
            channel, name, row.variant, row.puzzle, 0, row.score, row.hard, SPREADSHEET, time
        )
        earlier = entries.setdefault((name, row.variant, row.puzzle), entry)
        if earlier.score != entry.score:
            refused.append(
                (row.line, "That player has another score for that puzzle, which stands.")
            )
        elif earlier is not entry:
            tally.skipped += 1
    tally.refused += [(f"Line {line}", reason) for line, reason in sorted(set(refused))]
    return list(entries.values())


async def _finished(ctx: Context, channel: str, tally: Tally) -> Reply:
    async with ctx.store.write() as session:  # so that it is purged with the rest, in time
        if not (await session.channels.get(channel)).removed:
            await session.channels.visit({channel: (ctx.event.server, ctx.time)})
    title = f"Imported into {channel}." if ctx.sender.operator else "Import finished."
    return await report(ctx, channel, title, tally, ctx.sender.operator)


IMPORT = Command(
    "import",
    "For admins: add past results from a Telegram export or a CSV",
    Think(import_results),
    Audience.CHANNEL,
    (Option("file", "The export's result.json, or the CSV", Kind.FILE, Place.NEXT), VARIANT),
    Usage("import", {"file": "result.json"}),
)
