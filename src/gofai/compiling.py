"""Compiling a function with numba, once. Importing this module loads numba."""

from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast
from zlib import crc32

from numba import njit

F = TypeVar("F", bound=Callable[..., Any])


def compiled(function: F, *, copies_from: Iterable[Path] = (), **options: Any) -> F:
    """A kernel that lets other threads run, and is kept on disk where that can be done.

    Numba copies the routines and constants of other modules into a kernel, but watches only the
    kernel's own file. This one is compiled again when anything changes in its folder, or in the
    modules and folders that it `copies_from`.
    """
    try:
        kernel: Any = njit(function, nogil=True, cache=True, **options)
    except RuntimeError:  # No folder may be written to.
        return cast(F, njit(function, nogil=True, **options))
    if hasattr(kernel, "_cache"):  # Not with NUMBA_DISABLE_JIT.
        sources = Path(function.__code__.co_filename).parent, *copies_from
        kernel._cache._cache_file._source_stamp = tuple(map(fingerprint, sources))
    return cast(F, kernel)


@cache
def fingerprint(source: Path) -> int:
    """A number that changes with a module, or with any module of a folder."""
    modules = sorted(source.glob("[a-z]*.py")) if source.is_dir() else [source]
    return crc32(b"".join(module.read_bytes() for module in modules))
