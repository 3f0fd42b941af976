"""Inner loops, compiled by numba and cached on disk. They release the GIL and allocate nothing."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache

from bot.solver.compiling import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])


def entry_kernel(function: Function) -> Function:
    """Compile a function for Python to call."""
    compiled = _compiled(function)
    # numba reads this setting as it makes a cache; other users of numba keep their own.
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(cache_folder())
    try:
        compiled._cache = _QuickCache(function)
    finally:
        numba.config.CACHE_DIR = usual
    return cast(Function, compiled)


def kernel(function: Function, **options: bool | str) -> Function:
    """Compile a function that only kernels may call, since a wrapper for Python is slow to compile.

    It is cached as part of them.
    """
    return cast(Function, _compiled(function, no_cpython_wrapper=True, **options))


def inlined(function: Function) -> Function:
    """Compile a kernel into its callers, as it is too small to be worth a call."""
    return kernel(function, forceinline=True)


def merged(function: Function) -> Function:
    """Compile a large kernel with its only caller, as LLVM redoes it at each level of calls."""
    return kernel(function, inline="always")


def _compiled(function: Function, **options: bool | str) -> Any:
    options |= {"nogil": True, "no_cfunc_wrapper": True, "_nrt": False, "error_model": "numpy"}
    return numba.njit(**options)(function)


class _QuickCache(FunctionCache):  # type: ignore[misc]
    """Loads machine code without first importing numba's compiler, which takes 0.3 s."""

    def load_overload(self, signature: object, context: object) -> object:
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, context)
