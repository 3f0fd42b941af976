"""A backup: a SQLite database with one more table, which holds the added variants' files."""

import asyncio
import glob
import itertools
import re
import sqlite3
import tempfile
from contextlib import aclosing, closing
from dataclasses import dataclass, replace
from pathlib import Path

from bot.store import migrate
from bot.store.database import Database
from bot.store.models import StoreError
from bot.store.sqlite import Sqlite, copy_file, drafting, put_in_place
from bot.store.transfer import copy_tables, is_readable_database

# A backup with less than this share of an earlier one's results does not do away with it.
LEAST_SHARE_OF_RESULTS = 0.8
# A name that can only lie directly in its folder, on any system, and is not hidden.
PLAIN_NAME = re.compile(r"[^./\\:\0][^/\\:\0]*")


@dataclass(frozen=True)
class Backup:
    path: Path
    results: int | None  # None if it is damaged, or another program's
    variants: frozenset[str]

    def holds_more_than(self, newer: "Backup") -> bool:
        """Return whether something that matters might be lost if only the newer one were left."""
        if self.results is None or newer.results is None:
            return True
        has_shrunk = newer.results < self.results * LEAST_SHARE_OF_RESULTS
        return has_shrunk or not self.variants <= newer.variants


async def back_up(database: Database, target: Path, added: Path) -> tuple[Backup, list[Backup]]:
    """Write a backup. Return it, and the earlier ones that are kept because they hold more.

    It is a SQLite file whichever kind the database is. The database is never migrated.
    """
    if (revision := await database.revision()) is None:
        raise StoreError(f"There is nothing to back up: {database.name} has never been used.")
    _check_target(database, target)
    with drafting(target) as draft:
        if isinstance(database, Sqlite):
            await asyncio.to_thread(copy_file, database.path, draft)
        elif revision == migrate.known_revisions()[-1]:
            async with aclosing(Sqlite(draft)) as copy:
                await copy_tables(database, copy)
        else:
            raise StoreError("An older wordle-coach wrote this database. Use it, or pg_dump.")
        _pack_variants(added, draft)
        return _replace(target, draft)


def _replace(target: Path, draft: Path) -> tuple[Backup, list[Backup]]:
    saved = replace(_inspect(draft), path=target)
    if target.exists() and target.stat().st_size and _inspect(target).holds_more_than(saved):
        names = (Path(f"{target}.kept-{number}") for number in itertools.count(1))
        target.rename(next(name for name in names if not name.exists()))
    put_in_place(draft, target)
    kept = map(_inspect, sorted(target.parent.glob(f"{glob.escape(target.name)}.kept-*")))
    return saved, [earlier for earlier in kept if earlier.holds_more_than(saved)]


def _check_target(database: Database, target: Path) -> None:
    if not target.exists():
        return
    if isinstance(database, Sqlite) and target.samefile(database.path):
        raise StoreError(f"{target} is the database itself. Name another file.")
    if Path(f"{target}-wal").exists():
        raise StoreError(f"{target} is a database that is in use. Name another file.")
    if not target.is_file() or (target.stat().st_size and not is_readable_database(target)):
        raise StoreError(f"{target} is not an earlier backup, so I will not write over it.")


def _inspect(path: Path) -> Backup:
    try:
        with closing(sqlite3.connect(path)) as connection:
            (results,) = connection.execute("SELECT count(*) FROM results").fetchone()
            return Backup(path, results, frozenset(_packed_variants(connection)))
    except sqlite3.DatabaseError:
        return Backup(path, None, frozenset())


def _pack_variants(added: Path, draft: Path) -> None:
    with closing(sqlite3.connect(draft)) as connection, connection:
        # A database has the table already if it is a backup that was copied into place.
        connection.execute("DROP TABLE IF EXISTS variant_files")
        connection.execute("CREATE TABLE variant_files (variant TEXT, name TEXT, content BLOB)")
        try:
            for folder in _visible_in(added):
                for file in filter(Path.is_file, _visible_in(folder)):
                    row = (folder.name, file.name, file.read_bytes())
                    connection.execute("INSERT INTO variant_files VALUES (?, ?, ?)", row)
        except OSError as error:
            raise StoreError(
                f"Cannot back up {error.filename}: {error.strerror}. Let this user read it."
            ) from None


def _visible_in(folder: Path) -> list[Path]:
    paths = sorted(folder.iterdir()) if folder.is_dir() else []
    return [path for path in paths if PLAIN_NAME.fullmatch(path.name)]


def _packed_variants(connection: sqlite3.Connection) -> dict[str, dict[str, bytes]]:
    """Return each variant's files by name. An earlier release's backup has none."""
    variants: dict[str, dict[str, bytes]] = {}
    if connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'variant_files'").fetchone():
        for variant, name, content in connection.execute("SELECT * FROM variant_files"):
            if not (PLAIN_NAME.fullmatch(variant) and PLAIN_NAME.fullmatch(name)):
                raise sqlite3.DatabaseError("a variant's file has a name that I never write")
            variants.setdefault(variant, {})[name] = content
    return variants


def restore_variants(source: Path, added: Path) -> dict[str, bool]:
    """Write out those of a backup's variants that are missing, and return which they were."""
    if not is_readable_database(source):
        raise StoreError(f"{source} is not a SQLite database.")
    try:
        with closing(sqlite3.connect(source)) as connection:
            variants = _packed_variants(connection)
        return {name: _unpack(files, added / name) for name, files in variants.items()}
    except sqlite3.DatabaseError as error:
        raise StoreError(f"Cannot read {source}: {error}. Use an earlier backup.") from None
    except OSError as error:
        raise StoreError(
            f"Cannot restore the variants to {added}: {error.strerror}. Mend that, and run: "
            f"move-database {source} --only-variants"
        ) from None


def _unpack(files: dict[str, bytes], folder: Path) -> bool:
    """Write a variant's folder all at once, and return whether its place was free."""
    if folder.exists() and any(folder.iterdir()):
        return False
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".", dir=folder.parent) as aside:
        draft = Path(aside) / "new"
        draft.mkdir()
        for name, content in files.items():
            (draft / name).write_bytes(content)
        draft.replace(folder)
    return True
