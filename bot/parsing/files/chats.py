"""What the export of any chat is read into."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime

MAX_MESSAGE_LENGTH = 2**18  # several times what any chat allows
TOO_LONG = "It holds a message far longer than any chat allows."


class ExportError(ValueError):
    """A file is not the export that is wanted; the message says why."""


class OtherFileError(ExportError):
    """A file is of a kind that is not read at all; the message says which."""


@dataclass(frozen=True, slots=True)
class Posted:
    where: str  # such as "Message 12" or "Line 40"
    sender: str | None  # an id, or "@" and a name; None for a forward, a bot or a group
    name: str
    time: datetime | None  # of its last edit, if the file gives it beyond doubt
    text: str  # with spoilers and quotes in Discord's markup
    message: str | None = None  # its id
    day: str = ""  # as it was written, where there is no `time`


@dataclass
class Export:
    """A chat's messages, read as they are asked for. The other fields are final only after that."""

    kind: str  # such as "a Telegram export"
    platform: str = ""  # that its ids belong to, if it has any
    messages: Iterable[Posted] = ()
    channel: str | None = None  # the chat's id as a bot knows it
    shares_ids: bool = False  # whether a bot knows its messages by the same ids
    dates: str = ""  # how they were read, if there was a choice


def read_time(written: object) -> datetime | None:
    """Return a time in ISO 8601, if it is one. With no zone it is a wall clock, which will do."""
    try:
        time = datetime.fromisoformat(str(written))
    except ValueError:
        return None
    return time.replace(tzinfo=time.tzinfo or UTC) if 2000 < time.year < 9000 else None
