"""Compiles the kernels once, in a process of their own, and tells whether that is done.

Nothing here imports numba, so asking costs a millisecond.
"""

import getpass
import hashlib
import logging
import os
import platform
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import platformdirs

KERNELS = Path(__file__).parent / "kernels"
CPU_INFO = Path("/proc/cpuinfo")
WAIT = "--wait"

log = logging.getLogger(__name__)


def is_ready() -> bool:
    """Return whether the kernels load from the cache, with no compiling."""
    return _ready_mark().exists()


def is_warming_up() -> bool:
    """Return whether the kernels are still to be compiled, and if so see that they will be."""
    if is_ready():
        return False
    _compile_in_background()
    return True


@cache
def _compile_in_background() -> None:
    """Start compiling, unless some process already is. It carries on after this one ends."""
    with suppress(OSError):
        _compiler()


@cache
def wait_until_ready() -> None:
    """Return once the kernels are cached. If that fails, numba compiles them here as they run."""
    if not is_ready():
        log.warning("Compiling the solver. This happens once and takes under a minute.")
        with suppress(OSError):
            _compiler(WAIT).wait()


@cache
def cache_folder() -> Path:
    """Return the first writable cache folder, so that a read-only install compiles once too.

    numba misses a change to a kernel that is called from another file, so the folder's name
    follows all of their sources.
    """
    sources = b"".join(path.read_bytes() for path in sorted(KERNELS.glob("*.py")))
    name = f"kernels-{_digest(sources)}"
    for root in _cache_roots():
        try:
            (root / name).mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=root / name).close()
        except OSError:
            continue
        return root / name
    raise OSError("No folder is writable for the solver's cache; set NUMBA_CACHE_DIR.")


def _cache_roots() -> Iterator[Path]:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen).absolute()
    yield KERNELS / "__pycache__"
    yield platformdirs.user_cache_path("wordle-coach", appauthor=False)
    if home := os.environ.get("WORDLE_COACH_HOME"):
        yield Path(home).expanduser().absolute() / "cache"
    # The cache holds code, so a folder that someone else could have prepared will not do.
    yield Path(tempfile.mkdtemp(prefix=f"wordle-coach-{getpass.getuser()}-"))


@cache
def _ready_mark() -> Path:
    """Return the file that marks a full cache. Its name follows all that makes numba recompile."""
    numba = find_spec("numba")
    assert numba and numba.origin
    files = [*sorted(KERNELS.glob("*.py")), Path(numba.origin)]
    lines = CPU_INFO.read_text().split("\n\n")[0].splitlines() if CPU_INFO.exists() else []
    processor = [line for line in lines if line.startswith(("model", "flags", "Features"))]
    stamps = [(str(file), int(file.stat().st_mtime)) for file in files]
    facts = (sys.version, platform.machine(), processor, stamps)
    return cache_folder() / f"ready-{_digest(repr(facts).encode())}"


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def _compiler(*arguments: str) -> "subprocess.Popen[bytes]":
    settings = {
        "NUMBA_CACHE_DIR": str(cache_folder().parent),
        "PYTHONPATH": os.pathsep.join(path or "." for path in sys.path),
    }
    # With no pipe or terminal of ours, it keeps no caller waiting and outlives a Ctrl+C.
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "bot.solver.compiler", *arguments],
        env=os.environ | settings,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )


def mark_ready() -> None:
    if not is_ready():
        _ready_mark().touch()
