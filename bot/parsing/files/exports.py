"""Tells what an uploaded file is, and opens it if it is the export of a chat."""

import io
import json
from collections.abc import Iterator
from typing import IO, Any, TextIO

from bot.parsing.files import telegram_export
from bot.parsing.files.chats import Export, ExportError, Posted
from bot.parsing.files.json_messages import UNKNOWN, read_messages

SAMPLE_BYTES = 2**16
MAX_UNDATED = 1000


def open_export(file: IO[bytes], wanted: str | None) -> Export | None:
    """Return a file's chat, or None if it may be a table. `wanted` picks one of several chats."""
    sample = file.read(SAMPLE_BYTES)
    file.seek(0)
    encoding = json.detect_encoding(sample)
    start = sample.decode(encoding, "replace").lstrip()
    if start.startswith(("<!", "<html")):
        raise ExportError(f"It is a web page, not JSON. {telegram_export.HOW}")
    if not start.startswith(("{", "[{", "[\n", "[\r")):
        return None
    export = Export(kind="a Telegram export", platform="telegram")
    export.messages = _checked(_json(io.TextIOWrapper(file, encoding), export, wanted))
    return export


def _checked(messages: Iterator[Posted]) -> Iterator[Posted]:
    undated = 0
    try:
        for post in messages:
            if (undated := undated + (post.time is None)) > MAX_UNDATED:
                raise ExportError(f"Over {MAX_UNDATED:,} of its messages have no date.")
            yield post
    except UnicodeError:
        raise ExportError("It breaks off, or is not in UTF-8. Export it again.") from None


def _json(text: TextIO, export: Export, wanted: str | None) -> Iterator[Posted]:
    root: list[Any] = []
    for chat, message in read_messages(text, root):
        if chat is root[0] or (wanted and telegram_export.channel_of(chat) == wanted):
            yield telegram_export.posted(message if isinstance(message, dict) else {})
    match root:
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
            raise ExportError(f"{UNKNOWN} {telegram_export.HOW}")
    export.shares_ids = (export.channel or "").startswith("telegram:-100")  # a supergroup
