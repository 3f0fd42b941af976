"""Files as Telegram Desktop exports them, and how to send one."""

import json

from bot.chat.events import Attachment
from tests.group import noon_of, share

CHAT = 1000000000  # to a bot, -1001000000000


def posted(number, user, score, puzzle, **fields):
    time = noon_of(puzzle)
    return {
        "id": number,
        "type": "message",
        "date": f"{time:%Y-%m-%dT%H:%M:%S}",
        "date_unixtime": str(int(time.timestamp())),
        "from": f"Player {user}",
        "from_id": f"user{user}",
        "text": share(score, puzzle),
        **fields,
    }


def export(*messages):
    chat = {"name": "Wordle", "type": "private_supergroup", "id": CHAT, "messages": messages}
    return json.dumps(chat, ensure_ascii=False, indent=1).encode()


async def offer(person, content, arguments="", size=None):
    """Send a file with `import`."""

    async def read():
        return content.encode() if isinstance(content, str) else content

    attachments = (Attachment("a", size or 1, read),)
    return await person.run(f"import {arguments}", attachments=attachments)


async def upload(group, content, arguments="", size=None):
    """Send a file as the group's admin, and say yes if asked."""
    answer = await offer(group.admin, content, arguments, size)
    return await group.admin.press(answer.button("Yes")) if "Cancel" in answer.labels else answer


def counts(report):
    return tuple(report.data[key] for key in ("added", "skipped", "refused", "held"))
