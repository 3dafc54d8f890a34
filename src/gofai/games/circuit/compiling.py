"""The two ways in which numba compiles a function here."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from numba.extending import register_jitable

from gofai.compiling import compiled

Table: TypeAlias = Any  # An array of integers.
F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    """For Python to call."""
    return compiled(function, copies_from=[Path(__file__).parent])


def routine(function: F) -> F:
    """For kernels only to call, which spares the time to compile an entry for Python."""
    return register_jitable(no_cfunc_wrapper=True)(function)
