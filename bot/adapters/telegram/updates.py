"""Reads a Telegram update as a request."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from enum import Enum, auto

from telegram import CallbackQuery, Chat, Message, Update, User

from bot.adapters.telegram.entities import restore
from bot.chat import Action, Replied, Request

_COMMAND = re.compile(r"\s*/(?P<name>\w+)(?:@(?P<bot>\w+))?(?:\s+(?P<rest>.*))?", re.DOTALL)
_SUBCOMMAND = re.compile(r"(?P<name>\S*)\s*(?P<rest>.*)", re.DOTALL)


class Source(Enum):
    """How a request came, where that changes who handles it."""

    PERSON = auto()
    START_LINK = auto()  # the request's arguments are the link's token
    ANONYMOUS = auto()  # a command sent in the name of a group or channel
    FORWARD = auto()  # in a direct chat, where silence would look like a fault


@dataclass(frozen=True)
class Incoming:
    """A request, with what it takes to answer it on Telegram."""

    request: Request
    user: int
    chat: int
    message: int  # the person's message, or the one that holds the pressed button
    topic: int | None = None
    query: str | None = None  # the id of a press, which must be answered
    source: Source = Source.PERSON

    @property
    def in_group(self) -> bool:
        return self.request.channel is not None


def read(update: Update, username: str, knows: Callable[[str], bool]) -> Incoming | None:
    """Return what an update asks of the bot called `username`, if anything."""
    if update.callback_query:
        return _read_press(update, update.callback_query)
    # Edits come in another field, so an edited command never runs again.
    if update.message:
        return _read_message(update, update.message, username, knows)
    return None


def _read_press(update: Update, query: CallbackQuery) -> Incoming | None:
    if query.message is None:
        return None
    incoming = _incoming(update, query.from_user, query.message.chat, query.message.message_id)
    request = replace(incoming.request, action=Action.PRESS, text=query.data or "")
    return replace(incoming, request=request, query=query.id)


def _read_message(
    update: Update, message: Message, username: str, knows: Callable[[str], bool]
) -> Incoming | None:
    text = message.text or message.caption
    # With `sender_chat` set, `from_user` is a stand-in that many people share.
    sender = message.sender_chat or message.from_user
    if not text or sender is None or (isinstance(sender, User) and sender.is_bot):
        return None
    incoming = _incoming(update, sender, message.chat, message.message_id)
    if message.forward_origin or message.is_automatic_forward:
        return None if incoming.in_group else replace(incoming, source=Source.FORWARD)

    entities = message.entities or message.caption_entities
    if typed := _COMMAND.fullmatch(restore(text, entities, markup=False, colours=True)):
        request = replace(incoming.request, replied=_replied(message))
        return _read_command(replace(incoming, request=request), typed, username, knows)
    if incoming.source is Source.ANONYMOUS:
        return None
    text = restore(text, entities, markup=True, colours=not incoming.in_group)
    return replace(incoming, request=replace(incoming.request, text=text))


def _replied(message: Message) -> Replied | None:
    target = message.reply_to_message
    # Telegram makes every plain message in a forum topic a reply to the topic's first.
    if target is None or target.forum_topic_created:
        return None
    if message.is_topic_message and target.message_id == message.message_thread_id:
        return None
    entities = target.entities or target.caption_entities
    text = restore(target.text or target.caption or "", entities, markup=True, colours=False)
    author = target.from_user
    is_forward = target.forward_origin or target.is_automatic_forward
    if author is None or author.is_bot or target.sender_chat or is_forward:
        return Replied(text, None)
    return Replied(text, f"telegram:{author.id}")


def _read_command(
    incoming: Incoming, typed: re.Match[str], username: str, knows: Callable[[str], bool]
) -> Incoming | None:
    name, arguments = typed["name"].lower(), (typed["rest"] or "").strip()
    if typed["bot"] and typed["bot"].lower() != username.lower():
        return None
    if name == "start" and arguments and not incoming.in_group:
        incoming = replace(incoming, source=Source.START_LINK)
    elif name == "start":
        name, arguments = "help", ""
    elif name == "wordle" and (inner := _SUBCOMMAND.fullmatch(arguments)):
        name, arguments = inner["name"].lower() or "help", inner["rest"]
    elif incoming.in_group and not typed["bot"] and not knows(name):
        return None
    request = replace(incoming.request, action=Action.COMMAND, command=name, arguments=arguments)
    return replace(incoming, request=request)


def _incoming(update: Update, sender: User | Chat, chat: Chat, message_id: int) -> Incoming:
    """Describe who did something and where, as a message with no text yet."""
    message = update.effective_message
    request = Request(
        action=Action.MESSAGE,
        # Update ids can be used again after a quiet week, so one alone is not unique.
        event=f"telegram:{update.update_id}:{chat.id}:{message_id}",
        player=f"telegram:{sender.id}",
        name=sender.full_name if isinstance(sender, User) else sender.effective_name or "",
        time=update.message.date if update.message else datetime.now(UTC),
        channel=None if chat.type == Chat.PRIVATE else f"telegram:{chat.id}",
        message=str(message_id),
    )
    return Incoming(
        request,
        user=sender.id,
        chat=chat.id,
        message=message_id,
        topic=message.message_thread_id if message and message.is_topic_message else None,
        source=Source.PERSON if isinstance(sender, User) else Source.ANONYMOUS,
    )
