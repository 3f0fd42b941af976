"""Reads a chat's past messages, as Telegram Desktop exports them in JSON."""

import json
import re
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

HOW = "In Telegram Desktop, open the group's menu, choose Export chat history, and pick JSON."
_SUBMIT = re.compile(r"\s*/(?:wordle(?:@\w+)?\s+)?submit(?:@\w+)?\b", re.IGNORECASE)


class ExportError(ValueError):
    """A file is not the export that is wanted; the message says why."""


@dataclass(frozen=True, slots=True)
class Posted:
    message: str
    player: str | None  # None for a forward, or for someone who posts as a group or channel
    name: str
    time: datetime | None  # None if the file's is unreadable
    text: str  # with spoilers and quotes in Discord's markup


@dataclass(frozen=True)
class Export:
    channel: str | None  # the group's id as a bot knows it
    messages: list[Posted]


def is_export(content: bytes) -> bool:
    """Whether a file is JSON or a web page, and so no table, in any of the usual encodings."""
    return _start(content).startswith((b"{", b"[{", b"[\n", b"[\r", b"<!", b"<html"))


def _start(content: bytes) -> bytes:
    return content[:400].lstrip(b"\xef\xbb\xbf\xff\xfe").replace(b"\0", b"").lstrip()


def read_export(content: bytes, wanted: str | None) -> Export:
    """Return a group's messages. `wanted` picks the group from a whole account's export."""
    chat = _chat(_parsed(content), wanted)
    messages = [
        _posted(message)
        for message in chat["messages"]
        if isinstance(message, dict) and message.get("type") != "service"
    ]
    return Export(_channel(chat), messages)


def _parsed(content: bytes) -> Any:
    if _start(content).startswith(b"<"):
        raise ExportError(f"It is a web page, not JSON. {HOW}")
    try:
        # JSON is always Unicode, and guessing among other encodings would double the memory.
        return json.loads(content)
    except json.JSONDecodeError as error:
        raise ExportError(
            f"Its JSON breaks off or goes wrong at line {error.lineno:,}. Export it again."
        ) from None
    except UnicodeDecodeError:
        raise ExportError("It breaks off, or is not in UTF-8. Export it again.") from None
    except (RecursionError, ValueError):
        raise ExportError(f"It is not a Telegram export. {HOW}") from None


def _chat(root: Any, wanted: str | None) -> dict[str, Any]:
    match root:
        case {"messages": list()}:
            return dict(root)
        case {"chats": {"list": list(chats)}}:
            for chat in chats:
                if isinstance(chat, dict) and wanted and _channel(chat) == wanted:
                    return _chat(chat, None)
            raise ExportError(f"It holds a whole account, and I can't tell which group. {HOW}")
    raise ExportError(f"It is JSON, but not a Telegram export. {HOW}")


def _channel(chat: dict[str, Any]) -> str | None:
    number, kind = chat.get("id"), str(chat.get("type"))
    if not isinstance(number, int) or not kind.endswith("group"):
        return None
    if number < 0:
        return f"telegram:{number}"
    return f"telegram:-{number + 10**12 if kind.endswith('supergroup') else number}"


def _posted(message: dict[str, Any]) -> Posted:
    sender = re.fullmatch(r"(?:user)?([0-9]{1,19})", str(message.get("from_id")))
    is_own = sender and "forwarded_from" not in message
    text = _text(message.get("text") or message.get("text_entities"))
    if text.lstrip().startswith("/"):
        submitted = _SUBMIT.match(text)
        text = text[submitted.end() :] if submitted else ""
    player = f"telegram:{sender[1]}" if sender and is_own else None
    name = str(message.get("from") or "")
    return Posted(str(message.get("id")), player, name, _time(message), text)


def _text(parts: object) -> str:
    if isinstance(parts, list):
        return "".join(map(_part, parts))
    return parts if isinstance(parts, str) else ""


def _part(part: object) -> str:
    match part:
        case {"type": "spoiler", "text": str(text)}:
            return f"||{text}||"
        case {"type": "blockquote" | "expandable_blockquote", "text": str(text)}:
            return "\n> " + text.replace("\n", "\n> ") + "\n"
        case {"text": str(text)} | str(text):
            return text
    return ""


def _time(message: dict[str, Any]) -> datetime | None:
    """Return when its text was last written. Older exports give a wall clock, which will do."""
    # Old exports give 1970 as the time of an edit that never happened.
    is_edited = "edited_unixtime" in message or str(message.get("edited", "")) > "2000"
    key = "edited" if is_edited else "date"
    try:
        if f"{key}_unixtime" in message:
            time = datetime.fromtimestamp(int(message[f"{key}_unixtime"]), UTC)
        else:
            time = datetime.fromisoformat(message[key])
    except (KeyError, TypeError, ValueError, OverflowError, OSError):
        return None
    return time.replace(tzinfo=time.tzinfo or UTC) if 2000 < time.year < 9000 else None
