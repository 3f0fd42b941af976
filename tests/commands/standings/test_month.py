"""A month on each platform ends in the standings that `league_month` works out by itself."""

import re

import pytest

from tests import league_month as month
from tests.adapters.discord import chat as discord_chat
from tests.adapters.telegram import chat as telegram_chat
from tests.adapters.telegram.server import Person
from tests.league_month import Kind

pytestmark = pytest.mark.both_databases
ROW = re.compile(r"^(?:(\d+)\\?\.|•) \**([\d.X]+)\S* (\w+)(?: · (\d+) games?)?", re.MULTILINE)


class OnTelegram:
    def __init__(self, chat):
        self.chat, self.server = chat, chat.server
        self.people = {it.name: Person(200 + at, it.name) for at, it in enumerate(month.PLAYERS)}
        self.group = self.server.add_group(admins=(telegram_chat.ADA,))

    def set_clock(self, moment):
        self.server.clock = moment.timestamp

    async def run(self, command, **options):
        line = " ".join([command, *(f"{name}={value}" for name, value in options.items())])
        return (await self.chat.ask(telegram_chat.ADA, f"/{line}", self.group)).text

    async def paste(self, event):
        # Left to pile up, so that the bot meets them in batches.
        return self.server.say(self.people[event.player], event.text, self.group)

    async def edit(self, event, message):
        self.server.edit(self.people[event.player], message, event.text)

    async def remove(self, event, _message):
        self.server.say(self.people[event.player], f"/withdraw {event.puzzle}", self.group)


class OnDiscord:
    def __init__(self, chat):
        self.chat, self.set_clock = chat, chat.set_clock
        self.people = {player.name: chat.join(player.name) for player in month.PLAYERS}
        self.admin = chat.join("Admin", admin=True)

    async def run(self, command, **options):
        return (await self.chat.slash(self.admin, command, **options)).content

    async def paste(self, event):
        return await self.people[event.player].send(self.chat.channel, event.text)

    async def edit(self, event, message):
        await self.people[event.player].edit(message, event.text)

    async def remove(self, event, message):
        await self.people[event.player].delete(message)


@pytest.fixture(params=["telegram", "discord"])
async def platform(request, tmp_path, database_url):
    module, driver = {
        "telegram": (telegram_chat, OnTelegram),
        "discord": (discord_chat, OnDiscord),
    }[request.param]
    async with module.open_chat(tmp_path, database_url=database_url) as chat:
        yield driver(chat)


def shown(board):
    return {
        name: (int(place) if place else None, value, int(games or 1))
        for place, value, name, games in ROW.findall(board)
    }


def expected(standings, is_day=False):
    def value(mean):
        return str(mean).replace("7", "X") if is_day else f"{float(mean):.2f}"

    return {name: (it.place, value(it.mean), it.games) for name, it in standings.items()}


async def test_the_boards_equal_the_standings_worked_out_independently(platform):
    platform.set_clock(month.OPENS)
    await platform.run("channel", zone=month.ZONE)
    messages, midnights = {}, list(month.MIDNIGHTS)
    for event in month.EVENTS:
        while midnights and midnights[0][0] <= event.time:
            moment, today = midnights.pop(0)
            platform.set_clock(moment)
            assert f"Wordle {month.puzzle_of(today):,}" in await platform.run("leaderboard")
        platform.set_clock(event.time)
        if event.kind is Kind.PASTE:
            messages[event.key] = await platform.paste(event)
        elif event.kind is Kind.EDIT:
            await platform.edit(event, messages[event.key])
        elif event.kind is Kind.REMOVE:
            await platform.remove(event, messages[event.key])
        else:
            await platform.chat.restart()
    assert not midnights

    async def board(period, **options):
        return shown(await platform.run("leaderboard", period=str(period), **options))

    platform.set_clock(month.CLOSES)
    whole = expected(month.period_standings(month.MONTH))
    assert len(whole) == 12
    assert {place is None for place, _, _ in whole.values()} == {True, False}
    assert await board("2026-03") == await board("month", ago=1) == whole
    for ago, week in enumerate(reversed(month.WEEKS), 1):
        assert await board("week", ago=ago) == expected(month.period_standings(week))
    for day in month.MONTH:
        assert await board(day) == expected(month.day_standings(day), is_day=True)
    for day in month.WEEKS[0]:
        hard = expected(month.day_standings(day, hard=True), is_day=True)
        assert await board(month.puzzle_of(day), hard=True) == hard
    await platform.run("channel", missed="skip")
    skipping = expected(month.period_standings(month.MONTH, skip_missed=True))
    assert await board("2026-03") == skipping != whole
