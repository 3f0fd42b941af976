"""`import`: results from the export of a chat or from a spreadsheet, and its buttons."""

import asyncio
import io
import secrets
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from copy import deepcopy
from dataclasses import replace
from typing import IO

from bot.chat.command import Intent, Kind, Option, Place
from bot.chat.events import MAX_UPLOAD_BYTES
from bot.chat.ids import TERMINAL_CHANNEL
from bot.chat.reply import Audience, Button, Progress, Replies, Reply, Usage, UserError, line
from bot.commands import files
from bot.commands.context import Command, Context, Think
from bot.commands.league import channel_of, league_rules
from bot.commands.people import require_admin
from bot.commands.results import import_wording as wording
from bot.commands.results import import_writing as writing
from bot.commands.results.import_reading import Findings, hash_of, read_file
from bot.commands.setup import VARIANT
from bot.commands.wording import counted
from bot.parsing.files.chats import ExportError, OtherFileError
from bot.parsing.files.tables import TableError
from bot.solver.service import BusyError
from bot.store.models import Channel, StoreError, UnavailableError
from bot.store.spool import Spool

MAX_AT_ONCE = 2


async def import_results(ctx: Context) -> Replies:
    """Import a file. It needs no claim, since importing twice changes nothing."""
    here = await channel_of(ctx) if ctx.channel else Channel("")
    if ctx.channel:
        await require_admin(ctx, ctx.channel)
    with _one_of_few(ctx):
        if ctx.values.switch("undo"):
            yield await _undo_file(ctx)
            return
        usual, spool = league_rules(ctx, here, ctx.values.text("variant")), Spool()
        async with _opened(ctx) as file:
            findings = await asyncio.to_thread(read_file, ctx, file, usual, spool)
        if findings.channel != ctx.channel:
            await require_admin(ctx, findings.channel)
        if ctx.values.switch("dry-run", default=not ctx.sender.operator):
            replies = _preview(ctx, findings, spool)
        else:
            replies = _import(ctx, findings, writing.spooled(spool))
        async for reply in replies:
            yield reply


async def _preview(ctx: Context, findings: Findings, spool: Spool) -> Replies:
    """Show what an import would do, and in chat offer to do it."""
    tried, done = deepcopy(findings), 0
    async for batch in writing.spooled(spool):
        if done:
            yield Reply((line("Checking the file…"),), progress=Progress(done, findings.count))
        await writing.add(ctx, tried, batch, for_real=False)
        done += len(batch)
    asks = bool(tried.tally.added or tried.tally.held) and not ctx.sender.operator
    reply = await wording.preview(ctx, tried, asks)
    if asks:
        preview = secrets.token_hex(10)
        await writing.keep_preview(ctx, preview, findings, writing.spooled(spool))
        answer = Intent.of(ANSWER.name, channel=findings.channel, preview=preview)
        yes = Button("Yes, import", answer.plus(confirm=True), primary=True)
        reply = replace(reply, buttons=((yes, Button("Cancel", answer)),))
    yield reply


async def answer_preview(ctx: Context) -> Replies:
    await require_admin(ctx, ctx.values.text("channel"))
    with _one_of_few(ctx):
        preview = ctx.values.text("preview")
        if not (kept := await writing.take_preview(ctx, preview)):
            raise UserError("That was answered already. To import the file, send it again.")
        if ctx.values.switch("confirm"):
            async for reply in _import(ctx, *kept):
                yield replace(reply, replaces=True)
        else:
            async with ctx.store.write() as session:
                await session.imports.drop(preview)
            yield Reply((line("Cancelled. Nothing was imported."),), replaces=True)


async def _import(ctx: Context, findings: Findings, batches: writing.Batches) -> Replies:
    done = 0
    try:
        async for batch in batches:
            if done:
                yield Reply((line(wording.UNDER_WAY),), progress=Progress(done, findings.count))
            await writing.add(ctx, findings, batch, for_real=True)
            done += len(batch)
        async with ctx.store.write() as session:  # so that it is purged with the rest, in time
            if not (await session.channels.get(findings.channel)).removed:
                await session.channels.visit({findings.channel: (ctx.event.server, ctx.time)})
        reply = await wording.finished(ctx, findings)
    except (UnavailableError, StoreError) as error:
        if not done:
            raise
        raise wording.stopped(
            ctx,
            error,
            f"I stopped after {done:,} of {counted(findings.count, 'score')}. "
            "Import the file again to finish, or with undo=yes to take them back.",
        ) from error
    if findings.tally.added or findings.tally.held:
        undo = Intent.of(UNDO.name, channel=findings.channel, file=findings.file)
        reply = replace(reply, buttons=(*reply.buttons, (Button("Undo", undo),)))
    yield reply


async def _undo_file(ctx: Context) -> Reply:
    """Take back the command's file. If no group is named, the one that has it is meant."""
    if ctx.values.switch("dry-run"):
        raise UserError("An undo has no dry run. Importing the file again reverses it.")
    async with _opened(ctx) as file:
        digest = await asyncio.to_thread(hash_of, file)
    async with ctx.store.read() as session:
        channels = await session.imports.channels_with(digest)
    if ctx.channel in channels or ctx.channel not in (None, TERMINAL_CHANNEL):
        channels = [channel for channel in channels if channel == ctx.channel]
    if not channels:
        raise UserError(wording.NOTHING_TO_UNDO)
    if len(channels) > 1:
        named = f"Name one with --channel: {', '.join(channels)}."
        remedy = named if ctx.sender.operator else "Undo it in the one that you mean."
        raise UserError(f"That file was imported into several groups. {remedy}")
    return await _undo(ctx, channels[0], digest)


async def undo_pressed(ctx: Context) -> Reply:
    return await _undo(ctx, ctx.values.text("channel"), ctx.values.text("file"))


async def _undo(ctx: Context, channel: str, file: str) -> Reply:
    await require_admin(ctx, channel)
    try:
        removed, held = await writing.take_back(ctx, channel, file)
    except (UnavailableError, StoreError) as error:
        raise wording.stopped(ctx, error, "Undo the import again to finish.") from error
    async with ctx.store.read() as session:
        waiting = [name[1:] for name in await session.entries.held_names(channel)]
    taken = counted(removed, "result") + (f" and {counted(held, 'held score')}" if held else "")
    said = f"Took back {taken}" + (f" from {channel}." if ctx.sender.operator else ".")
    data = {"channel": channel, "removed": removed, "removed_held": held, "held_names": waiting}
    data |= {"added": 0, "skipped": 0, "refused": 0, "held": 0, "problems": []}
    return Reply(
        (line(said, " That file can be imported again."),), replaces=ctx.pressed, data=data
    )


@contextmanager
def _one_of_few(ctx: Context) -> Iterator[None]:
    if sum(work.startswith("import ") for work in ctx.reading) >= MAX_AT_ONCE:
        raise BusyError
    ctx.reading.add(job := f"import {ctx.player} {ctx.event.id}")
    try:
        yield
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
    except OtherFileError as error:
        raise UserError(f"I can't import {name}. {error} {wording.accepted(ctx)}") from None
    except (ExportError, TableError) as error:
        raise UserError(f"I can't import {name}. {error}") from None


async def _uploaded(ctx: Context) -> bytes:
    attachment = next((file for file in ctx.attachments if not file.is_picture), None)
    if attachment is None:
        raise wording.no_file(ctx)
    if attachment.size > MAX_UPLOAD_BYTES:
        raise UserError(
            f"That file is over {MAX_UPLOAD_BYTES >> 20} MB. Export it without media, zip it, "
            "or ask whoever runs this bot to import it in the terminal."
        )
    return await attachment.read()


ANSWER = Command("import-answer", "Import a file, or not", Think(answer_preview), Audience.CHANNEL)
UNDO = Command("import-undo", "Take an import back", Think(undo_pressed), Audience.CHANNEL)
IMPORT = Command(
    "import",
    "For admins: add past results from a chat's export or a spreadsheet",
    Think(import_results),
    Audience.CHANNEL,
    (
        Option("file", "The chat's export, or the spreadsheet", Kind.FILE, Place.NEXT),
        VARIANT,
        Option(
            "dry-run",
            "Only show how it would be read. In chat I then ask, unless this is no",
            Kind.SWITCH,
        ),
        Option("columns", "Which column of a sheet is which, as in player:B,date:A,score:D"),
        Option("undo", "Take back what this file added", Kind.SWITCH),
    ),
    Usage("import", {"file": "result.json"}),
    for_buttons=(ANSWER, UNDO),
)
