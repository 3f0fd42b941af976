"""Inner loops, compiled by numba and cached on disk. They all release the GIL."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from bot.solver.compiling import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])
# A wrapper that unpacks `State` for Python is slow to compile.
_FOR_KERNELS_ONLY = {"_nrt": False, "no_cpython_wrapper": True}


def entry_kernel(function: Function) -> Function:
    """Compile a function for Python to call. It allocates nothing, so needs no reference counts."""
    return _compiled(function, _nrt=False, cache=True)


def allocating_kernel(function: Function) -> Function:
    """Compile a function for Python to call, which may allocate arrays."""
    return _compiled(function, cache=True)


def kernel(function: Function) -> Function:
    """Compile a function that only kernels may call. It is cached as part of them."""
    return _compiled(function, **_FOR_KERNELS_ONLY)


def inlined(function: Function) -> Function:
    """Compile a kernel into its callers, as it is too small to be worth a call."""
    return _compiled(function, forceinline=True, **_FOR_KERNELS_ONLY)


def _compiled(function: Function, **options: bool) -> Function:
    # numba reads this setting as it wraps a function; other users of numba keep their own.
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(cache_folder())
    try:
        compile_ = numba.njit(nogil=True, no_cfunc_wrapper=True, error_model="numpy", **options)
        return cast(Function, compile_(function))
    finally:
        numba.config.CACHE_DIR = usual
