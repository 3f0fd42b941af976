"""Tells what an uploaded file is, and opens it if it is the export of a chat."""

import io
import json
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import IO, Any, TextIO

from bot.parsing.files import discord_export, telegram_export, threads
from bot.parsing.files.chats import Calendar, Export, ExportError, OtherFileError, Posted, dated
from bot.parsing.files.json_messages import UNKNOWN, read_messages

SAMPLE_BYTES = 2**16
MAX_TITLE_LINES = 200  # a new group starts with a notice for each member
MAX_STRAYS = 1000
MAX_UNPACKED_BYTES = 100 * 2**20
MAX_FILES_IN_ZIP = 30_000  # counted by their marks first, as `zipfile` lists them all at once
MAX_TEXTS_IN_ZIP = 50
OTHER_KINDS = {
    rb"(?i)\s*<(!doctype|html|head|meta|body)": "a web page (HTML)",
    rb"\s*<\?xml": "an XML document",
    rb"=+\s+Guild: ": "DiscordChatExporter's plain text, which has no ids",
    rb"%PDF-": "a PDF",
    rb"\{\\rtf": "a rich-text document",
    rb"\x89PNG|GIF8[79]a|\xff\xd8\xff|RIFF.{4}WEBP|.{4}ftyphei": "a picture",
    rb"\0.{3}ftyp|OggS\0|ID3[\x02-\x04]": "a video or a sound",
    rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a": "an archive, but no zip",
}
DAMAGED = "It is a zip archive that is damaged. Export it again."
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError)
_JSON = re.compile(r'\s*(\{|\[\s*[\n\r{\[\]"])')


def open_export(file: IO[bytes], wanted: str | None, calendar: Calendar) -> Export | None:
    """Return a file's chat, or None if it may be a table. `wanted` picks one of several chats."""
    is_zip = file.read(4) in (b"PK\3\4", b"PK\5\6")
    file.seek(0)
    try:
        export = (_open_zip if is_zip else _open_text)(file, wanted, calendar)
    except ExportError:
        raise
    except (*_DAMAGE, NotImplementedError, ValueError):
        raise ExportError(DAMAGED) from None
    file.seek(0)
    if export:
        export.messages = _explained(export.messages)
    return export


def _explained(messages: Iterable[Posted]) -> Iterator[Posted]:
    try:
        yield from messages
    except UnicodeError:
        raise ExportError("It breaks off, or is not in UTF-8. Export it again.") from None
    except _DAMAGE:
        raise ExportError(DAMAGED) from None


def _open_text(file: IO[bytes], wanted: str | None, calendar: Calendar) -> Export | None:
    sample = file.read(SAMPLE_BYTES)
    encoding = json.detect_encoding(sample)  # a grid needs Unicode, so there is no more to guess
    start = sample.decode(encoding, "replace")
    for signature, kind in OTHER_KINDS.items():
        if any(re.match(signature, head, re.DOTALL) for head in (sample, start.encode())):
            raise OtherFileError(f"It is {kind}.")

    def rewound(read: Callable[[TextIO], Iterator[Posted]]) -> Iterator[Posted]:
        text.seek(0)  # made last, as it would close the file of a table when it was dropped
        yield from read(text)

    lines = start.splitlines()[:MAX_TITLE_LINES]
    if _JSON.match(start):
        export = Export("a Telegram export", "telegram")
        export.messages = rewound(partial(_read_json, export, wanted))
    elif separator := next(filter(None, map(discord_export.separator_in, lines)), None):
        export = Export(discord_export.KIND, "discord")
        read_csv = partial(discord_export.read_csv, separator=separator)
        export.messages = dated(partial(rewound, read_csv), export, calendar)
    elif any(map(threads.starts_message, lines)):
        export = Export(threads.KIND)
        export.messages = dated(partial(rewound, threads.read_thread), export, calendar)
    else:
        return None
    text = io.TextIOWrapper(file, encoding)
    return export


def _read_json(export: Export, wanted: str | None, text: TextIO) -> Iterator[Posted]:
    root: list[Any] = []
    count = strays = 0
    for chat, message in read_messages(text, root):
        if chat is root[0] or (wanted and telegram_export.channel_of(chat) == wanted):
            fields = message if isinstance(message, dict) else {}
            post = (discord_export if "timestamp" in fields else telegram_export).posted(fields)
            count, strays = count + 1, strays + (not (post.time or post.text))
            if strays > MAX_STRAYS:
                raise OtherFileError(UNKNOWN)
            yield post
    match root:
        case _ if strays == count > 0:
            raise OtherFileError(UNKNOWN)
        case [{"messages": list(), "channel": _} as chat]:
            export.kind, export.platform = discord_export.KIND, "discord"
            export.channel = discord_export.channel_of(chat)
        case [{"messages": list()} as chat]:
            export.channel = telegram_export.channel_of(chat)
        case [{"chats": {"list": list(chats)}}]:
            groups = (telegram_export.channel_of(chat) for chat in chats if isinstance(chat, dict))
            if not wanted or wanted not in groups:
                raise ExportError(
                    f"It holds a whole account, and I can't tell which group. {telegram_export.HOW}"
                )
            export.channel = wanted
        case _:
            raise OtherFileError(UNKNOWN)
    # On Telegram, only a supergroup numbers its messages alike for everyone.
    export.shares_ids = (export.channel or "").startswith(("discord:", "telegram:-100"))


def _open_zip(file: IO[bytes], wanted: str | None, calendar: Calendar) -> Export | None:
    """Return the one chat in a zip archive, or None if that is a workbook."""
    blocks = iter(partial(file.read, SAMPLE_BYTES), b"")
    if sum(block.count(b"PK\1\2") for block in blocks) > MAX_FILES_IN_ZIP:
        raise ExportError("It is a zip archive of too many files. Export it without media.")
    archive = zipfile.ZipFile(file)
    names = archive.namelist()
    if "mimetype" in names or any(name.startswith("xl/") for name in names):
        return None
    if "word/document.xml" in names:
        raise OtherFileError("It is a Word document.")
    texts = [name for name in names if name.lower().endswith((".txt", ".json", ".csv"))]
    chats: list[Export] = []
    for name in ["_chat.txt"] if "_chat.txt" in names else texts[:MAX_TEXTS_IN_ZIP]:
        member = archive.getinfo(name)
        # The other methods unpack a block whole, however large it grows.
        if member.flag_bits & 1 or member.compress_type > zipfile.ZIP_DEFLATED:
            raise ExportError(
                "It is a zip archive that I can't open. Unpack it, and send the chat."
            )
        if member.file_size > MAX_UNPACKED_BYTES:
            raise ExportError(f"It unpacks to over {MAX_UNPACKED_BYTES >> 20} MB, my limit.")
        with suppress(OtherFileError):
            chats += filter(None, [_open_text(archive.open(member), wanted, calendar)])
    if len(chats) != 1:
        raise OtherFileError(f"It is a zip archive with {len(chats) or 'no'} chat exports in it.")
    return chats[0]
