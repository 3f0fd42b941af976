"""What front ends and commands say to each other: requests in, replies out. No I/O."""

from __future__ import annotations

import re
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, auto
from typing import Any, Literal

MAX_UPLOAD_BYTES = 20 * 2**20  # the most that Telegram lets a bot fetch
MAX_NAME_LENGTH = 64
TERMINAL_CHANNEL = "terminal:here"  # unless `--channel` names another


def clean_text(text: str) -> str:
    """Replace what no database or platform takes: NUL and halves of surrogate pairs."""
    return re.sub("[\0\ud800-\udfff]", "\ufffd", text)


def clean_name(name: str) -> str:
    return " ".join(clean_text(name).split())[:MAX_NAME_LENGTH]


class Audience(Enum):
    """Who may see a reply."""

    PLAYER = auto()
    CHANNEL = auto()


class Action(Enum):
    """What a person did."""

    COMMAND = auto()
    MESSAGE = auto()  # said something that is not a command
    PRESS = auto()  # pressed a button; `text` is its token
    EDIT = auto()  # changed `message` to `text`; `time` is that of the edit
    DELETE = auto()  # the messages whose ids are in `arguments` were deleted, by whomever
    JOIN = auto()  # added the bot to `channel`, or with no channel to `server`
    LEAVE = auto()  # removed the bot from it, or deleted it
    MOVE = auto()  # `channel` has a new id, which is `text`


@dataclass(frozen=True)
class Replied:
    """The message that a command was aimed at, by a reply or through a message's menu."""

    text: str
    player: str | None  # its author, or None if that is nobody in particular, as with a forward
    by_bot: bool = False  # this bot wrote it, so the reply may answer a question
    message: str | None = None
    time: datetime | None = None


@dataclass(frozen=True)
class Attachment:
    """A file that came with a command. It is fetched only if the command reads it."""

    name: str
    size: int
    read: Callable[[], Awaitable[bytes]]  # raises `UserError` if the platform withholds it


@dataclass(frozen=True)
class Request:
    """One event from a front end. Player and channel ids carry the platform: `telegram:42`."""

    action: Action
    event: str  # the same when a platform delivers the event again; empty if none ever does
    player: str
    name: str
    time: datetime
    channel: str | None = None  # None in a direct chat
    message: str | None = None  # the platform's id of the person's message
    command: str = ""
    # A command's arguments as a typed line, as a shell's words, or by option name.
    arguments: str | tuple[str, ...] | Mapping[str, str] = ""
    text: str = ""  # with spoilers and quotes in Discord's markup
    replied: Replied | None = None
    attachment: Attachment | None = None
    username: str | None = None  # the handle by which others mention the player
    names: Mapping[str, str] = field(default_factory=dict)  # of players mentioned or replied to
    server: str | None = None  # the Discord server that holds the channel
    admin: bool = False  # of the channel, if the event says so; see also `Platform.is_admin`
    anonymous: bool = False  # sent in the name of a group, so `player` is no person
    operator: bool = False  # only the terminal sets this: it unlocks files and operator commands
    can_answer: bool = True  # false where nobody can answer a question, as in a script


class Style(Enum):
    BOLD = auto()
    ITALIC = auto()
    CODE = auto()


@dataclass(frozen=True)
class Span:
    """Styled text. Like a plain `str` in a reply, it is never read as markup."""

    text: str
    style: Style


@dataclass(frozen=True)
class Usage:
    """A command to type, which each front end spells in its own way."""

    command: str
    positional: Mapping[str, str] = field(default_factory=dict)
    named: Mapping[str, str] = field(default_factory=dict)

    @property
    def typed(self) -> str:
        """The command as one line of text."""
        named = (
            f'{name}="{value}"' if " " in value else f"{name}={value}"
            for name, value in self.named.items()
        )
        return " ".join((self.command, *self.positional.values(), *named))


@dataclass(frozen=True)
class Ping:
    """The one thing in a reply that notifies someone. Only for a player who asked for it."""

    player: str
    name: str


Inline = str | Span | Usage | Ping


@dataclass(frozen=True)
class Line:
    """One line of text; an empty one is a gap."""

    parts: tuple[Inline, ...] = ()


@dataclass(frozen=True)
class Board:
    """Rows of (word, colours). An empty word shows the colours alone."""

    rows: tuple[tuple[str, str], ...]
    high_contrast: bool = False


@dataclass(frozen=True)
class Table:
    """Rows in fixed-width columns: the first is aligned left and the others right."""

    rows: tuple[tuple[str, ...], ...]


Block = Line | Board | Table


def line(*parts: Inline) -> Line:
    return Line(parts)


def bold(text: str) -> Span:
    return Span(text, Style.BOLD)


def italic(text: str) -> Span:
    return Span(text, Style.ITALIC)


def code(text: str) -> Span:
    return Span(text, Style.CODE)


def squares(colours: str, high_contrast: bool = False) -> str:
    """Spell `g`, `y` and `x` as the squares of a share."""
    return colours.translate(str.maketrans("gyx", "🟧🟦⬛" if high_contrast else "🟩🟨⬛"))


@dataclass(frozen=True)
class Button:
    """A command line to run at a tap. The assistant stores the line and fills in `token`."""

    label: str
    line: str
    revision: int | None = None  # if set, the button works only until the player's game changes
    primary: bool = False
    # Makes the button ask for text, which is appended to the line. A front end with forms can
    # collect it first and send it as the press's `arguments`.
    asks: str = ""
    token: str = ""  # at most 32 of A-Za-z0-9_-; all that a front end may send out


@dataclass(frozen=True)
class Question:
    """Asks for a missing argument: the player's next message is appended to `line`."""

    line: str
    placeholder: str


class Reaction(Enum):
    """Marks a stored result. Each is among the few reactions that Telegram allows."""

    STORED = "👍"
    GREAT = "🔥"
    ACE = "🏆"
    LOST = "😢"


@dataclass(frozen=True)
class File:
    name: str
    content: bytes

    @property
    def is_picture(self) -> bool:
        return self.name.endswith(".png")


@dataclass(frozen=True)
class Progress:
    """How far a long job is."""

    done: int
    total: int


@dataclass(frozen=True)
class Reply:
    """What to tell a person, as meaning and not as markup."""

    blocks: tuple[Block, ...] = ()
    buttons: tuple[tuple[Button, ...], ...] = ()  # at most five rows of at most five
    file: File | None = None
    reaction: Reaction | None = None  # goes on the person's message
    stale_reaction: Reaction | None = None  # comes off it, since an edit changed its result
    question: Question | None = None
    progress: Progress | None = None  # set on an interim reply, which the next one replaces
    replaces: bool = False  # after a press: edit the message that holds the button
    channel: str | None = None  # post it in this channel, wherever the button was pressed
    refused: bool = False  # an error; after a press, a passing notice is enough
    data: Mapping[str, Any] = field(default_factory=dict)  # what `--json` prints


Replies = AsyncIterator[Reply]


@dataclass(frozen=True)
class Response:
    """A request whose writes are committed. Iterating `replies` does the thinking."""

    audience: Audience
    replies: Replies
    spoils: bool = False  # the person's own message may hold words from a game


class UndeliverableError(Exception):
    """A post was certainly not made. It is worth trying again later."""


@dataclass(frozen=True)
class PastMessage:
    """A message in a channel's history."""

    request: Request
    react: Callable[[Reaction], Awaitable[None]]  # fails quietly


@dataclass(frozen=True)
class Platform:
    """What a connected adapter can do besides answering an event. Each call names a channel."""

    serves: Callable[[str], bool]  # whether this process can reach it
    post: Callable[[str, Reply], Awaitable[None]]  # may raise `UndeliverableError`
    cannot_read: Callable[[str], Awaitable[str]]  # if pastes do not arrive, how to mend that
    is_admin: Callable[[str, str], Awaitable[bool]] | None = None  # where events do not say
    # Its messages from a time on (None: from the first), oldest first, its threads' included.
    # It raises `UserError` if the bot may not or cannot read them.
    history: Callable[[str, datetime | None], AsyncIterator[PastMessage]] | None = None
    is_behind: Callable[[], bool] = lambda: False  # whether downtime's events have yet to arrive


@dataclass(frozen=True)
class Finding:
    """One result of `doctor`. Unless it is "ok", its text says what to do."""

    check: str
    verdict: Literal["ok", "warning", "fault"]
    text: str


Examiner = Callable[[], Awaitable[list[Finding]]]


class UserError(Exception):
    """A refusal, worded for the person who asked.

    `typed` is their own text at fault. It is kept apart so that it is never echoed in public.
    """

    def __init__(self, text: str, *, example: Usage | None = None, typed: str = "") -> None:
        super().__init__(text)
        self.text = text
        self.example = example
        self.typed = typed


class PlatformError(Exception):
    """A platform refuses the bot for good, as with a bad token. One plain sentence says why."""


class Kind(Enum):
    """The type of an option's value."""

    TEXT = auto()
    SWITCH = auto()
    INTEGER = auto()
    NUMBER = auto()
    VARIANT = auto()
    PLAYER = auto()  # a qualified id where a front end has a picker, and otherwise a name
    FILE = auto()  # for the operator a path on the host, and in chat the request's attachment


class Place(Enum):
    """Where an option may stand in a typed line. Any of them can also be given by name."""

    NAMED = auto()
    NEXT = auto()  # the next bare word
    REST = auto()  # all bare words that are left


@dataclass(frozen=True)
class Option:
    name: str
    summary: str  # at most 100 characters, which is Discord's limit
    kind: Kind = Kind.TEXT
    place: Place = Place.NAMED
    ask: str = ""  # makes the option required, and is the question that asks for it
    choices: tuple[str, ...] = ()
    suggested: tuple[str, ...] = ()  # offered as the value is typed, though others will do
    bounds: tuple[float, float] | None = None
    repeats: bool = False
    in_chat: bool = True
    form: str = ""  # its label in the form that a bare command opens, where there are forms
    private: bool = False  # its value may hold words from a game, so the reply is private
