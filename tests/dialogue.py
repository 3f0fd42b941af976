"""People who talk to the real assistant with no platform in between."""

import itertools
import sys
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from bot.adapters import markup
from bot.chat import Action, Audience, Reply, Request

NOON = datetime(2026, 3, 10, 12, tzinfo=UTC)  # puzzle 1725
GROUP = "test:group"
_events = itertools.count(1)


@dataclass
class Answer:
    request: Request
    audience: Audience
    replies: list[Reply]

    def __getattr__(self, name):
        return getattr(self.replies[-1], name)

    @property
    def text(self):
        blocks = [block for reply in self.replies if not reply.progress for block in reply.blocks]
        return "\n".join(markup.render(blocks, markup.TEXT, sys.maxsize))

    @property
    def labels(self):
        return [button.label for row in self.buttons for button in row]

    def button(self, label):
        return next(button for row in self.buttons for button in row if label in button.label)


class Person:
    def __init__(self, assistant, name, /, **fields):
        self.assistant = assistant
        self.name = name
        self.now = NOON
        self.fields = fields

    async def send(self, request):
        response = await self.assistant.accept(request)
        return Answer(request, response.audience, [reply async for reply in response.replies])

    def request(self, action, **fields):
        number = str(next(_events))
        request = Request(action, number, f"test:{self.name}", self.name, self.now, message=number)
        return replace(request, **{**self.fields, **fields})

    async def run(self, line, **fields):
        command, _, arguments = line.partition(" ")
        return await self.send(
            self.request(Action.COMMAND, command=command, arguments=arguments, **fields)
        )

    async def say(self, text, **fields):
        return await self.send(self.request(Action.MESSAGE, text=text, **fields))

    async def press(self, button, **fields):
        return await self.send(self.request(Action.PRESS, text=button.token, **fields))
