"""Streams the messages out of a JSON document of any size, within limits."""

from collections.abc import Iterator
from typing import Any, TextIO

from bot.parsing.files.chats import MAX_MESSAGE_LENGTH, TOO_LONG, ExportError, OtherFileError

CHUNK_LENGTH = 2**14
MAX_DEPTH = 50
MAX_HELD_BYTES = 16 * 2**20  # for one message and all that is no message, such as contacts
BYTES_PER_VALUE = 80
UNKNOWN = "It is JSON, but not a Telegram export or one from DiscordChatExporter."


def read_messages(text: TextIO, root: list[Any]) -> Iterator[tuple[dict[str, Any], Any]]:
    """Yield each item of a "messages" list with its chat. The rest of the document goes in `root`.

    `ijson.items` would build an item of any size, and takes quadratic memory for deep nesting.
    """
    path: list[Any] = [root]
    key, held, held_before = "", 0, 0
    messages, chat = None, {}
    for event, value in _events(text):
        if event == "map_key":
            key = value
            continue
        if event in ("end_map", "end_array"):
            path.pop()
        else:
            parent = path[-1]
            held += BYTES_PER_VALUE + len(key) + (len(value) if event == "string" else 0)
            if held > MAX_HELD_BYTES or len(path) > MAX_DEPTH:
                raise OtherFileError(UNKNOWN)
            if event in ("start_map", "start_array"):
                path.append(value := {} if event == "start_map" else [])
            if isinstance(parent, list):
                parent.append(value)
            else:
                parent[key] = value
                if key == "messages" and event == "start_array":
                    messages, chat, held_before = value, parent, held
        if messages and path[-1] is messages:
            yield chat, messages.pop()
            held = held_before


def _events(text: TextIO) -> Iterator[tuple[str, Any]]:
    import ijson

    events = ijson.sendable_list()
    parser = ijson.basic_parse_coro(events, use_float=True)
    lines, unfinished = 1, 0
    try:
        while chunk := text.readline(CHUNK_LENGTH):
            parser.send(chunk.encode())
            lines += chunk.endswith("\n")
            unfinished = 0 if events else unfinished + len(chunk)
            if unfinished > MAX_MESSAGE_LENGTH:
                raise ExportError(TOO_LONG)
            yield from events
            events.clear()
        parser.close()
    except ijson.JSONError:
        raise ExportError(
            f"Its JSON breaks off or goes wrong at line {lines:,}. Export it again."
        ) from None
