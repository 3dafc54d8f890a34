"""The two ways in which numba compiles a function here."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

from numba import njit
from numba.extending import register_jitable

Table: TypeAlias = Any  # An array of integers.
F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    """For Python to call. It lets other threads run, and is kept on disk where that can be done."""
    try:
        return cast(F, njit(function, nogil=True, cache=True))
    except RuntimeError:  # No folder may be written to.
        return cast(F, njit(function, nogil=True))


def routine(function: F) -> F:
    """For kernels only to call, which spares the time to compile an entry for Python."""
    return register_jitable(no_cfunc_wrapper=True)(function)
