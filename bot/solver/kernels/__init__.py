"""Inner loops, compiled by numba on first use and cached on disk. They all release the GIL."""

import getpass
import hashlib
import logging
import os
import tempfile
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.core import event

Function = TypeVar("Function", bound=Callable[..., Any])
HERE = Path(__file__).parent

log = logging.getLogger(__name__)


def _cache_roots() -> Iterator[Path]:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen)
    yield HERE / "__pycache__"
    yield platformdirs.user_cache_path("wordle-coach", appauthor=False)
    if home := os.environ.get("WORDLE_COACH_HOME"):
        yield Path(home).expanduser() / "cache"
    # The cache holds code, so a folder that someone else could have prepared will not do.
    yield Path(tempfile.mkdtemp(prefix=f"wordle-coach-{getpass.getuser()}-"))


@cache
def _cache_folder() -> str:
    """Return the first writable cache folder, so that a read-only install compiles once too.

    numba misses a change to a kernel that is called from another file, so the folder's name
    follows all of their sources.
    """
    sources = b"".join(path.read_bytes() for path in sorted(HERE.glob("*.py")))
    name = f"kernels-{hashlib.sha256(sources).hexdigest()[:12]}"
    for root in _cache_roots():
        try:
            (root / name).mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=root / name).close()
        except OSError:
            continue
        return str(root / name)
    raise OSError("No folder is writable for the solver's cache; set NUMBA_CACHE_DIR.")


def kernel(function: Function) -> Function:
    """Compile a function that allocates nothing, and so needs no reference counts."""
    return _compiled(function, _nrt=False)


def inlined(function: Function) -> Function:
    """Compile a kernel into its callers, as it is too small to be worth a call."""
    return _compiled(function, _nrt=False, forceinline=True)


def allocating_kernel(function: Function) -> Function:
    return _compiled(function)


def _compiled(function: Function, **options: bool) -> Function:
    # numba reads this setting as it wraps a function; other users of numba keep their own.
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, _cache_folder()
    try:
        compile_ = numba.njit(nogil=True, cache=True, error_model="numpy", **options)
        return cast(Function, compile_(function))
    finally:
        numba.config.CACHE_DIR = usual


class _CompileNotice(event.Listener):  # type: ignore[misc]
    """Logs, once, that the solver is compiling."""

    said = False

    def on_start(self, started: Any) -> None:
        if not self.said and started.data["dispatcher"].__module__.startswith(__name__):
            self.said = True
            log.warning("Compiling the solver. This happens once and takes under a minute.")

    def on_end(self, ended: Any) -> None:
        """Do nothing; numba requires this method."""


event.register("numba:compile", _CompileNotice())
