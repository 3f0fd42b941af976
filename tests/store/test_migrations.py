import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from bot.store import Store, migrate
from bot.store.records import StoreError
from bot.store.schema import metadata


async def test_the_migrations_build_the_declared_schema_in_wal_mode(assistant):
    database = await assistant.store.open()
    async with database.read() as connection:
        differences = await connection.run_sync(
            lambda sync: compare_metadata(MigrationContext.configure(sync), metadata)
        )
        mode = (await connection.exec_driver_sql("PRAGMA journal_mode")).scalar()
    assert (differences, mode) == ([], "wal")


async def test_a_failed_migration_leaves_nothing_half_done(tmp_path):
    folder = shutil.copytree(migrate.MIGRATIONS, tmp_path / "migrations")
    (folder / "versions" / "9999_broken.py").write_text(
        f"from alembic import op\nrevision = '9999'\ndown_revision = "
        f"'{migrate.known_revisions()[-1]}'\n"
        "def upgrade():\n    op.execute('CREATE TABLE half (x)')\n    raise ZeroDivisionError\n"
    )
    database = Store(tmp_path / "db").connect()
    with pytest.raises(ZeroDivisionError):
        async with database.write() as connection:
            await connection.run_sync(migrate.upgrade, folder)
    await database.aclose()
    with closing(sqlite3.connect(tmp_path / "db")) as connection:
        assert connection.execute("SELECT name FROM sqlite_master").fetchall() == []


async def test_a_newer_database_is_refused(assistant):
    path = (await assistant.store.open()).path
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(StoreError, match="newer wordle-coach"):
        await Store(path).open()


async def test_a_file_that_is_no_database_is_named_and_kept(tmp_path):
    (tmp_path / "db").write_text("my notes" * 100)
    with pytest.raises(StoreError, match="not a database"):
        await Store(tmp_path / "db").open()
    assert (tmp_path / "db").read_text() == "my notes" * 100
