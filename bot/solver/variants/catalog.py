"""Finds variants by name, and reloads one when its files change."""

import logging
import os
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

from bot.solver.variants.folder import SHIPPED, read_rules, read_variant
from bot.solver.variants.variant import Rules, Variant, VariantError

DEFAULT = "wordle"
FILES = ("variant.toml", "answers.txt", "guesses.txt", "blocked.txt")

log = logging.getLogger(__name__)
Value = TypeVar("Value")


class _FolderCache(Generic[Value]):
    """Keeps what was read from a folder for as long as its files stay the same."""

    def __init__(self, read: Callable[[Path], Value], files: tuple[str, ...]) -> None:
        self._read = read
        self._files = files
        self._held: dict[Path, tuple[object, Value]] = {}
        self._lock = threading.Lock()

    def __call__(self, folder: Path) -> Value:
        stamp = [_stamp(f"{folder}/{name}") for name in self._files]
        with self._lock:
            if folder not in self._held or self._held[folder][0] != stamp:
                self._held[folder] = (stamp, self._read(folder))
            return self._held[folder][1]


def _stamp(path: str) -> object:
    """A file's times and size, or None. It runs for every message, so it avoids `pathlib`."""
    try:
        stat = os.stat(path)  # noqa: PTH116
    except OSError:
        return None
    return stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size


_variant_in = _FolderCache(read_variant, FILES)
_rules_in = _FolderCache(read_rules, FILES[:1])


class Catalog:
    """The shipped variants, and those that the operator added in the folder `added`."""

    def __init__(self, added: Path | None = None) -> None:
        self.added = added
        self._shipped = _folders_in(SHIPPED)

    def folders(self) -> dict[str, Path]:
        """Every variant's folder by name, the default first."""
        added = _folders_in(self.added) if self.added else {}
        return {DEFAULT: SHIPPED / DEFAULT, **self._shipped, **added, **self._shipped}

    def names(self) -> list[str]:
        return list(self.folders())

    def rules(self) -> list[Rules]:
        """The rules of each variant, leaving out any that cannot be read."""
        found = []
        for folder in self.folders().values():
            try:
                found.append(_rules_in(folder))
            except VariantError as error:
                log.debug("%s", error)
        return found

    def load(self, name: str) -> Variant:
        folder = self._shipped.get(name) or self.folders().get(name)
        if folder is None:
            raise VariantError(f"There is no such variant. Choose from {', '.join(self.names())}.")
        return _variant_in(folder)


def _folders_in(root: Path) -> dict[str, Path]:
    folders = sorted(path.parent for path in root.glob("*/variant.toml"))
    return {folder.name: folder for folder in folders if not folder.name.startswith(".")}


def load_variant(name: str | Path = DEFAULT) -> Variant:
    """Load a shipped variant by name, or any variant from the `Path` of its folder."""
    return _variant_in(name) if isinstance(name, Path) else Catalog().load(name)
