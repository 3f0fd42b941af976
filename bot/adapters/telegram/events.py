"""Reads a Telegram update as a request."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from enum import Enum, auto

from telegram import (
    CallbackQuery,
    Chat,
    ChatMemberUpdated,
    Document,
    Message,
    MessageEntity,
    Update,
    User,
)
from telegram.error import TelegramError

from bot.adapters.telegram.entities import restore
from bot.chat import Action, Attachment, Replied, Request, UserError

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


def read(update: Update, bot: User, knows: Callable[[str], bool]) -> Incoming | None:
    """Return what an update asks of the bot, if anything."""
    if update.callback_query:
        return _read_press(update, update.callback_query)
    if update.my_chat_member:
        return _read_membership(update, update.my_chat_member)
    if (message := update.message) and (message.migrate_to_chat_id or message.migrate_from_chat_id):
        return _read_upgrade(update, message)
    if update.message:
        return _read_message(update, update.message, bot, knows)
    if update.edited_message:
        return _as_edit(_read_message(update, update.edited_message, bot, knows))
    return None


def _read_membership(update: Update, change: ChatMemberUpdated) -> Incoming | None:
    member = change.new_chat_member
    has_left = member.status in (member.LEFT, member.BANNED) or not getattr(
        member, "is_member", True
    )
    incoming = _incoming(update, change.from_user, change.chat, 0)
    if change.chat.type not in (Chat.GROUP, Chat.SUPERGROUP):
        return None
    action = Action.LEAVE if has_left else Action.JOIN
    return replace(incoming, request=replace(incoming.request, action=action, time=change.date))


def _read_upgrade(update: Update, message: Message) -> Incoming:
    """Both the group and the supergroup that it became tell of it."""
    old = message.migrate_from_chat_id or message.chat.id
    new = message.migrate_to_chat_id or message.chat.id
    incoming = _incoming(update, message.chat, message.chat, message.message_id)
    request = replace(
        incoming.request, action=Action.MOVE, channel=f"telegram:{old}", text=f"telegram:{new}"
    )
    return replace(incoming, request=request, source=Source.PERSON)


def _as_edit(incoming: Incoming | None) -> Incoming | None:
    """An edit can correct a result. It never runs a command again."""
    if incoming is None or not incoming.in_group or incoming.source is not Source.PERSON:
        return None
    request = incoming.request
    if request.command not in ("", "submit"):
        return None
    text = request.text or str(request.arguments)
    if request.command and not text:  # a bare command, whose result is in another message
        return None
    edit = replace(request, action=Action.EDIT, command="", arguments="", text=text)
    return replace(incoming, request=edit)


def _read_press(update: Update, query: CallbackQuery) -> Incoming | None:
    if query.message is None:
        return None
    incoming = _incoming(update, query.from_user, query.message.chat, query.message.message_id)
    request = replace(incoming.request, action=Action.PRESS, text=query.data or "")
    return replace(incoming, request=request, query=query.id)


def _read_message(
    update: Update, message: Message, bot: User, knows: Callable[[str], bool]
) -> Incoming | None:
    # In a direct chat, a file can only be meant for one thing.
    is_upload = message.document and message.chat.type == Chat.PRIVATE
    text = message.text or message.caption or ""
    text = "/import" if is_upload and not text.startswith("/") else text
    # With `sender_chat` set, `from_user` is a stand-in that many people share.
    sender = message.sender_chat or message.from_user
    if not text or sender is None or (isinstance(sender, User) and sender.is_bot):
        return None
    incoming = _incoming(update, sender, message.chat, message.message_id)
    if (message.forward_origin or message.is_automatic_forward) and not is_upload:
        return None if incoming.in_group else replace(incoming, source=Source.FORWARD)

    entities, target = message.entities or message.caption_entities, _target(message)
    request = replace(incoming.request, replied=_replied(target, bot) if target else None)
    if typed := _COMMAND.fullmatch(restore(text, entities, markup=False, colours=True)):
        document = message.document or (target.document if target else None)
        request = replace(request, attachment=_attachment(document) if document else None)
        command = _read_command(
            replace(incoming, request=request), typed, bot.username or "", knows
        )
        return command and replace(command, request=_with_people(command.request, message))
    if incoming.source is Source.ANONYMOUS:
        return None
    text = restore(text, entities, markup=True, colours=not incoming.in_group)
    request = replace(request, text=text, replied=request.replied if incoming.in_group else None)
    return replace(incoming, request=request)


def _target(message: Message) -> Message | None:
    target = message.reply_to_message
    # Telegram makes every plain message in a forum topic a reply to the topic's first.
    if target is None or target.forum_topic_created:
        return None
    if message.is_topic_message and target.message_id == message.message_thread_id:
        return None
    return target


def _replied(target: Message, bot: User) -> Replied:
    entities = target.entities or target.caption_entities
    text = restore(target.text or target.caption or "", entities, markup=True, colours=False)
    author = target.from_user
    is_forward = target.forward_origin or target.is_automatic_forward
    if author is None or author.is_bot or target.sender_chat or is_forward:
        return Replied(text, None, by_bot=author == bot)
    return Replied(text, f"telegram:{author.id}", False, str(target.message_id), target.date)


def _with_people(request: Request, message: Message) -> Request:
    """Spell a mention of someone who has no username as their id, and note everyone's name."""
    target, arguments = _target(message), str(request.arguments)
    people = [target.from_user] if target and target.from_user else []
    for entity, shown in message.parse_entities([MessageEntity.TEXT_MENTION]).items():
        before, found, after = arguments.rpartition(shown) if shown else ("", "", "")
        if entity.user and found:
            arguments = f"{before}telegram:{entity.user.id}{after}"
            people.append(entity.user)
    names = {f"telegram:{person.id}": person.full_name for person in people}
    return replace(request, arguments=arguments, names=names)


def _attachment(document: Document) -> Attachment:
    async def read() -> bytes:
        try:
            return bytes(await (await document.get_file()).download_as_bytearray())
        except TelegramError:
            raise UserError("Telegram would not give me that file. Please send it again.") from None

    return Attachment(document.file_name or "", document.file_size or 0, read)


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
    message, edited = update.effective_message, update.edited_message
    time = update.message.date if update.message else edited and edited.edit_date
    request = Request(
        action=Action.MESSAGE,
        # Update ids can be used again after a quiet week, so one alone is not unique.
        event=f"telegram:{update.update_id}:{chat.id}:{message_id}",
        player=f"telegram:{sender.id}",
        name=sender.full_name if isinstance(sender, User) else sender.effective_name or "",
        time=time or datetime.now(UTC),
        channel=None if chat.type == Chat.PRIVATE else f"telegram:{chat.id}",
        message=str(message_id),
        username=sender.username,
        admin=isinstance(sender, Chat)
        and sender.id == chat.id,  # only an admin can post as the group
        anonymous=not isinstance(sender, User),
    )
    return Incoming(
        request,
        user=sender.id,
        chat=chat.id,
        message=message_id,
        topic=message.message_thread_id if message and message.is_topic_message else None,
        source=Source.PERSON if isinstance(sender, User) else Source.ANONYMOUS,
    )
