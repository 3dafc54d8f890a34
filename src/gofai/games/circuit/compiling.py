"""The two ways in which numba compiles a function here."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast
from zlib import crc32

from numba import njit
from numba.extending import register_jitable

Table: TypeAlias = Any  # An array of integers.
F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    """For Python to call. It lets other threads run, and is kept on disk where that can be done."""
    try:
        compiled: Any = njit(function, nogil=True, cache=True)
    except RuntimeError:  # No folder may be written to.
        return cast(F, njit(function, nogil=True))
    # Numba watches only the kernel's own file, but copies in routines and constants from others.
    folders = Path(__file__).parent, Path(function.__code__.co_filename).parent
    if hasattr(compiled, "_cache"):  # Not with NUMBA_DISABLE_JIT.
        compiled._cache._cache_file._source_stamp = tuple(map(fingerprint, folders))
    return cast(F, compiled)


@cache
def fingerprint(folder: Path) -> int:
    """A number that changes with any module in the folder."""
    return crc32(b"".join(path.read_bytes() for path in sorted(folder.glob("[a-z]*.py"))))


def routine(function: F) -> F:
    """For kernels only to call, which spares the time to compile an entry for Python."""
    return register_jitable(no_cfunc_wrapper=True)(function)
