"""`import`: results from a Telegram Desktop export or a spreadsheet."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime

from bot.chat import (
    MAX_UPLOAD_BYTES,
    TERMINAL_CHANNEL,
    Action,
    Audience,
    Kind,
    Option,
    Place,
    Progress,
    Replies,
    Reply,
    Request,
    Usage,
    UserError,
    clean_name,
    line,
)
from bot.commands import files
from bot.commands.context import Command, Context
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
    """It needs no claim, since importing twice changes nothing."""
    request = ctx.request
    if request.channel:
        await require_admin(ctx, request.channel)
    job = f"import {request.player} {request.event}"
    if sum(it.startswith("import ") for it in ctx.reading) >= MAX_AT_ONCE:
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
    if ctx.request.operator:
        if "file" not in ctx.values:
            raise UserError("Name the file to import.", example=IMPORT.example)
        path = files.host_path(ctx, "file")
        return str(path), await asyncio.to_thread(files.read_bytes, path, MAX_FILE_BYTES)
    if (attachment := ctx.request.attachment) is None:
        raise UserError(ATTACH)
    if attachment.size > MAX_UPLOAD_BYTES:
        raise UserError(
            f"That file is over {MAX_UPLOAD_BYTES >> 20} MB. Export a shorter range of dates, "
            "or ask whoever runs this bot to import it in the terminal."
        )
    return "that file", await attachment.read()


async def _import_export(ctx: Context, content: bytes) -> Replies:
    named = None if ctx.request.channel == TERMINAL_CHANNEL else ctx.request.channel
    export = await asyncio.to_thread(read_export, content, named)
    if (channel := named or export.channel) is None:
        raise ExportError("It is not the export of a group.")
    if not channel.startswith("telegram:"):
        raise ExportError("Its players are on Telegram, so it belongs to a Telegram group.")
    if named is None:
        await require_admin(ctx, channel)
    tally, messages = Tally(), export.messages
    names = {it.player: clean_name(it.name) for it in messages if it.player and it.name}
    for start in range(0, len(messages), MESSAGES_AT_ONCE):
        requests = _requests(ctx, channel, messages[start : start + MESSAGES_AT_ONCE], tally)
        results = await asyncio.to_thread(results_in, ctx, requests, tally)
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
    """Only in a supergroup do all members, and so the bot, see the same ids for its messages."""
    return export.channel == channel and channel.startswith("telegram:-100")


def _requests(
    ctx: Context, channel: str, messages: Sequence[Posted], tally: Tally
) -> list[Request]:
    own = f"telegram:{(ctx.settings.telegram_token or '').partition(':')[0]}"
    tally.refused += [
        (f"Message {it.message[:20]}", "It has no date.")
        for it in messages
        if it.text and not it.time
    ]
    return [
        Request(
            Action.MESSAGE,
            "",
            it.player or "",
            "",
            min(it.time, ctx.request.time),
            channel,
            it.message if re.fullmatch("[0-9]{1,20}", it.message) else None,
            text=it.text,
            anonymous=it.player is None,
        )
        for it in messages
        if it.time and it.player != own
    ]


async def _import_sheet(ctx: Context, content: bytes) -> Replies:
    if (channel := ctx.request.channel) is None:
        raise UserError("A spreadsheet does not say whose league it is. Send it in the group.")
    async with ctx.store.read() as session:
        rules = league_rules(ctx, await session.channels.get(channel))
    sheet, tally = await asyncio.to_thread(read_sheet, content, rules, ctx.rules), Tally()
    entries = await asyncio.to_thread(_entries, ctx, channel, sheet, tally)
    if not (entries or tally.refused):
        raise TableError("It holds no scores.")
    for start in range(0, len(entries), AT_ONCE):
        async with ctx.store.write() as session:
            batch = entries[start : start + AT_ONCE]
            differing = set(await session.entries.contradicted(batch))
            await add_entries(session, [it for it in batch if it not in differing], {}, tally)
        tally.refused += [
            (f"{shortened(it.name.lstrip('@'))}, puzzle {it.puzzle:,}", DIFFERS)
            for it in batch
            if it in differing
        ]
        if start:
            yield Reply((line("Importing…"),), progress=Progress(start, len(entries)))
    yield await _finished(ctx, channel, tally)


def _entries(ctx: Context, channel: str, sheet: Sheet, tally: Tally) -> list[Entry]:
    an_id = re.compile(rf"{re.escape(channel.partition(':')[0])}:[\w-]{{1,40}}")
    entries: dict[tuple[str, str, int], Entry] = {}
    refused = list(sheet.refused)
    for it in sheet.scores:
        first = ctx.rules[it.variant].first_puzzle
        if first and it.puzzle >= live_puzzles(first, ctx.request.time).stop:
            refused.append((it.line, f"Puzzle {it.puzzle:,} hasn't begun anywhere yet."))
            continue
        name = it.name if an_id.fullmatch(it.name) else folded(it.name)
        time = start_of(first, it.puzzle) if first else LONG_AGO
        entry = Entry(channel, name, it.variant, it.puzzle, 0, it.score, it.hard, SPREADSHEET, time)
        earlier = entries.setdefault((name, it.variant, it.puzzle), entry)
        if earlier.score != entry.score:
            refused.append(
                (it.line, "That player has another score for that puzzle, which stands.")
            )
        elif earlier is not entry:
            tally.skipped += 1
    tally.refused += [(f"Line {line}", reason) for line, reason in sorted(set(refused))]
    return list(entries.values())


async def _finished(ctx: Context, channel: str, tally: Tally) -> Reply:
    async with ctx.store.write() as session:  # so that it is purged with the rest, in time
        if not (await session.channels.get(channel)).removed:
            await session.channels.visit({channel: (ctx.request.server, ctx.request.time)})
    title = f"Imported into {channel}." if ctx.request.operator else "Import finished."
    return await report(ctx, channel, title, tally)


IMPORT = Command(
    "import",
    "For admins: add past results from a Telegram export or a CSV",
    import_results,
    Audience.CHANNEL,
    (Option("file", "The export's result.json, or the CSV", Kind.FILE, Place.NEXT), VARIANT),
    Usage("import", {"file": "result.json"}),
)
