"""Every database in `fixtures` must open whole in every later version. Never edit one."""

import sqlite3
from contextlib import aclosing, closing
from pathlib import Path

import pytest

from bot.assistant import open_assistant
from bot.settings import Settings
from bot.store import Store, migrate
from bot.store.transfer import move_in
from tests.dialogue import Person
from tests.group import Group

FIXTURES = sorted((Path(__file__).parent / "fixtures").glob("*.sql"))


def test_the_newest_schema_has_a_fixture():
    assert FIXTURES[-1].stem == migrate.known_revisions()[-1], "see tests/store/sample.py"


def stored_rows(path):
    """By table: its columns, and its rows."""
    with closing(sqlite3.connect(path)) as connection:
        names = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        reads = {name: connection.execute(f"SELECT * FROM {name}") for (name,) in names}
        del reads["alembic_version"]
        return {
            name: ([it[0] for it in read.description], set(read)) for name, read in reads.items()
        }


@pytest.mark.both_databases
@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.stem)
async def test_it_opens_with_every_row_and_means_the_same(fixture, tmp_path, database_url):
    settings = Settings(home=tmp_path, database_url=database_url)
    with closing(sqlite3.connect(settings.usual_file)) as connection:
        connection.executescript(fixture.read_text(encoding="utf-8"))
    before = stored_rows(settings.usual_file)
    if database_url:
        async with aclosing(Store(database_url).connect()) as database:
            await move_in(settings.usual_file, database)
    async with open_assistant(settings) as assistant:
        database = await assistant.store.open()
        for table, (columns, rows) in before.items():
            quoted = ", ".join(f'"{column}"' for column in columns)
            found = await database.query(f"SELECT {quoted} FROM {table}", {})
            assert set(map(tuple, found)) == rows != set(), table
        # First, because any command of hers would close the open question.
        assert "STEAM" in (await Person(assistant, "ana").say("xxggy", id="new")).text
        group = Group(assistant)
        assert tuple(
            await database.query("SELECT turns FROM shown WHERE turns NOT LIKE '% %'", {})
        ) == (("train=yxyxx",),)
        assert await group.standings("month") == [(1, "ana", 14 / 3), (None, "ben", 3)]
        assert await group.standings("1700") == [(1, "ben", 3)]
        assert (await group.ana.run("channel")).data["zone"] == "Asia/Tokyo"
