"""Compiling a function with numba, once. Importing this module loads numba."""

from collections.abc import Callable, Iterable
from contextlib import suppress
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
    sources = Path(function.__code__.co_filename).parent, *copies_from
    try:
        kernel = njit(function, nogil=True, cache=True, **options)
        guard_cache(kernel, tuple(map(fingerprint, sources)))
    except (RuntimeError, AttributeError):  # No folder may be written to, or numba has changed.
        kernel = njit(function, nogil=True, **options)
    return cast(F, kernel)


def guard_cache(kernel: Any, stamp: object) -> None:
    """Make a kernel's cache depend on `stamp`, and survive damaged files and a full disk.

    Numba has no public way to do this. If its insides change, this raises AttributeError.
    """
    kept = kernel._cache
    load, save, files = kept.load_overload, kept.save_overload, kept._cache_file

    def load_unless_damaged(*arguments: object) -> object:
        try:
            return load(*arguments)
        except Exception:  # Unpickling can raise anything.
            with suppress(OSError):
                kept.flush()
            return None

    def save_if_possible(*arguments: object) -> None:
        with suppress(Exception):
            save(*arguments)

    del files._source_stamp  # Unlike setting it, this fails if numba no longer has it.
    files._source_stamp = stamp
    kept.load_overload, kept.save_overload = load_unless_damaged, save_if_possible


@cache
def fingerprint(source: Path) -> int:
    """A number that changes with a module, or with any module of a folder."""
    modules = sorted(source.glob("[a-z]*.py")) if source.is_dir() else [source]
    return crc32(b"".join(module.read_bytes() for module in modules))
