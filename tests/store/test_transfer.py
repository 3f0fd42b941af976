import asyncio
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.assistant import open_assistant
from bot.settings import Settings
from bot.store import migrate
from tests.databases import archived, contents, new_postgresql, results
from tests.dialogue import Person
from tests.group import Group, share
from tests.store.sample import fill


def operator(assistant):
    return Person(assistant, "operator", operator=True, can_answer=False, id="")


def restored(folder, file):
    folder.mkdir()
    shutil.copy(file, folder / "wordle-coach.sqlite3")
    return open_assistant(Settings(home=folder))


@pytest.mark.both_databases
async def test_a_backup_restores_every_row(assistant, tmp_path):
    await fill(assistant)
    for _ in range(2):
        assert not (await operator(assistant).run(f"backup {tmp_path}/copy")).refused
    assert [it.name for it in tmp_path.iterdir() if "wordle-coach" not in it.name] == ["copy"]
    async with restored(tmp_path / "new", tmp_path / "copy") as again:
        assert await contents(again.store) == await contents(assistant.store)


@pytest.mark.both_databases
async def test_a_backup_taken_while_pastes_come_is_of_one_instant(assistant, tmp_path):
    group = Group(assistant)
    await group.ana.say(share(3))
    backup, pasted = asyncio.create_task(operator(assistant).run(f"backup {tmp_path}/copy")), 1
    while not backup.done():
        pasted += 1
        await group.member(f"p{pasted}").say(share(4))
    async with restored(tmp_path / "new", tmp_path / "copy") as again:
        rows = await contents(again.store)
    assert 1 <= len(rows["results"]) == len(rows["members"]) == len(rows["events"]) <= pasted


async def test_a_backup_overwrites_nothing_but_a_backup(assistant, tmp_path):
    assert "nothing to back up" in (await operator(assistant).run(f"backup {tmp_path}/a")).text
    await Group(assistant).ana.say(share(3))
    (tmp_path / "notes.txt").write_text("mine")
    for name, cause in [
        ("wordle-coach.sqlite3", "the database itself"),
        ("wordle-coach.sqlite3-wal", "not an earlier backup"),
        ("notes.txt", "not an earlier backup"),
        ("no/such", "does not exist"),
    ]:
        assert cause in (await operator(assistant).run(f"backup {tmp_path / name}")).text
    assert (tmp_path / "notes.txt").read_text() == "mine"
    assert len(await results(assistant.store)) == 1


async def test_moving_to_postgresql_copies_all_and_never_merges(assistant, tmp_path):
    await fill(assistant)
    assert "Set WORDLE_COACH_DATABASE_URL" in (await operator(assistant).run("move-database")).text
    async with (
        new_postgresql() as url,
        open_assistant(Settings(home=tmp_path, database_url=url)) as moved,
    ):
        await moved.conversation.remember("started", "once")
        assert (await operator(moved).run("move-database")).data["rows"]["results"] == 6
        assert "never merge" in (await operator(moved).run("move-database")).text
        assert await contents(moved.store) == await contents(assistant.store)


async def test_sqlite_is_saved_before_it_is_migrated(assistant, tmp_path):
    database = assistant.store.connect()
    async with database.write() as connection:
        await connection.run_sync(migrate.upgrade, migrate.MIGRATIONS, "0002")
        await connection.exec_driver_sql("INSERT INTO answers VALUES ('wordle', 5, 'steam')")
    await database.aclose()
    assert "will be upgraded" in (await operator(assistant).run("doctor")).text
    await assistant.store.open()
    assert await archived(assistant.store, before=9) == ((5, "steam"),)
    with closing(sqlite3.connect(tmp_path / "wordle-coach.sqlite3.schema-0002.bak")) as saved:
        query = "SELECT version_num, word FROM alembic_version, answers"
        assert saved.execute(query).fetchall() == [("0002", "steam")]
