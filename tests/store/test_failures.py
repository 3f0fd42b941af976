"""A database that is shared, full, locked, cut off or wrongly named."""

import asyncio
import socket
from contextlib import AsyncExitStack

import asyncpg
import pytest

from bot.assistant import RetryLaterError, open_assistant
from bot.chat.events import Said, Typed
from bot.settings import Settings
from bot.store import Store, postgresql
from bot.store.models import StoreError, UnavailableError
from tests.databases import contents, results
from tests.dialogue import Person
from tests.group import Group, share

WORDS = ("fuzzy", "jiffy", "vivid", "mummy")


@pytest.mark.both_databases
async def test_processes_that_start_together_lose_no_turn_and_double_none(tmp_path, database_url):
    async with AsyncExitStack() as running:
        settings = Settings(home=tmp_path, database_url=database_url)
        bots = [await running.enter_async_context(open_assistant(settings)) for _ in range(3)]
        await asyncio.gather(*(bot.store.open() for bot in bots))
        ana = Person(bots[0], "ana")
        turns = [ana.event(Typed, command="guess", arguments=f"{it} xxxxx") for it in WORDS]
        await asyncio.gather(*(bot.accept(turn) for turn in turns for bot in bots))
        game = (await bots[1].store.profile("test:ana", ana.now)).game
    assert sorted(turn.word for turn in game.turns) == sorted(WORDS)


async def test_a_full_disk_leaves_nothing_half_written_and_the_event_can_come_again(assistant):
    async def allow(pages):
        async with (await assistant.store.open()).write() as connection:
            await connection.exec_driver_sql(f"PRAGMA max_page_count = {pages}")

    group = Group(assistant)
    await allow(1)  # no more than it has
    with pytest.raises(RetryLaterError, match="disk is full"):
        for number in range(1000):
            person, before = group.member(f"p{number}"), await contents(assistant.store)
            request = person.event(Said, text=share(3))
            await person.send(request)
    assert await contents(assistant.store) == before
    await allow(100_000)
    assert (await person.send(request)).reaction
    assert len(await results(assistant.store)) == number + 1


async def test_postgresql_locked_or_cut_off_defers_an_event(tmp_path, postgresql_url, monkeypatch):
    monkeypatch.setattr(postgresql, "LOCK_WAIT", "50ms")
    other = await asyncpg.connect(postgresql_url)
    async with open_assistant(Settings(home=tmp_path, database_url=postgresql_url)) as assistant:
        group = Group(assistant)
        await group.ana.say(share(3))
        request = group.ben.event(Said, text=share(4))
        async with other.transaction():
            await other.execute("LOCK TABLE results")
            with pytest.raises(RetryLaterError, match="lock timeout"):
                await group.ben.send(request)
        await other.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
            "WHERE datname = current_database() AND pid != pg_backend_pid()"
        )
        await other.close()
        with pytest.raises(RetryLaterError):
            await group.ben.send(request)
        assert (await group.ben.send(request)).reaction


async def test_a_wrong_password_is_explained_and_not_shown(postgresql_url):
    with pytest.raises(StoreError, match="password authentication failed") as raised:
        await Store(postgresql_url.replace("@", "hunter2@")).open()
    assert "hunter2" not in str(raised.value)


async def test_a_server_that_is_down_is_worth_waiting_for():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(UnavailableError, match="cannot be reached"):
            await Store(f"postgres://me:pw@127.0.0.1:{unused.getsockname()[1]}/db").open()


@pytest.mark.parametrize(
    "url",
    [
        "mysql://me:hunter2@127.0.0.1/db",
        "hunter2",
        "postgresql://me:hunter2/x@127.0.0.1/db",
        "postgresql://me:x@hunter2@127.0.0.1/db",
        "postgresql://me:hunter2@127.0.0.1:port/db",
    ],
)
async def test_a_malformed_url_is_refused_without_its_password(url):
    with pytest.raises(StoreError, match="WORDLE_COACH_DATABASE_URL") as raised:
        await Store(url).open()
    assert "hunter2" not in str(raised.value)


async def test_libpqs_tuning_is_ignored_and_any_other_unknown_option_is_named(postgresql_url):
    store = Store(f"{postgresql_url}?connect_timeout=5&sslmode=prefer&channel_binding=prefer")
    assert await (await store.open()).faults() == []
    await store.close()
    with pytest.raises(StoreError, match=r"take out the option .*channel_binding"):
        await Store(f"{postgresql_url}?channel_binding=require").open()
