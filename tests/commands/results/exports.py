"""Files as Telegram Desktop exports them."""

import json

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
