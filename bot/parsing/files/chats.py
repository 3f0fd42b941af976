"""What the export of any chat is read into."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

MAX_MESSAGE_LENGTH = 2**18  # several times what any chat allows
TOO_LONG = "It holds a message far longer than any chat allows."


class ExportError(ValueError):
    """A file is not the export that is wanted; the message says why."""


@dataclass(frozen=True, slots=True)
class Posted:
    where: str  # such as "Message 12" or "Line 40"
    sender: str | None  # an id, or "@" and a name; None for a forward, a bot or a group
    name: str
    time: datetime | None  # of its last edit; None if the file's is unreadable
    text: str  # with spoilers and quotes in Discord's markup
    message: str | None = None  # its id


@dataclass
class Export:
    """A chat's messages, read as they are asked for. The other fields are final only after that."""

    messages: Iterable[Posted] = ()
    kind: str = ""  # such as "a Telegram export"
    platform: str = ""  # that its ids belong to
    channel: str | None = None  # the chat's id as a bot knows it
    shares_ids: bool = False  # whether a bot knows its messages by the same ids
    dates: str = ""  # how they were read, if there was a choice
