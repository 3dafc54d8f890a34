"""A cache of the games and questions that the last few requests have built."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

from gofai.errors import amending, warn

T = TypeVar("T")

MAX_ENTRIES = 4


class Cache(Generic[T]):
    """A cache whose entries serve one request at a time. A second request builds its own."""

    def __init__(self, *, keep_interrupted: bool) -> None:
        self.keep_interrupted = keep_interrupted  # Whether an entry is valid after unfinished work.
        self.entries: dict[Hashable, tuple[T, list[dict[str, Any]]]] = {}

    @contextmanager
    def borrow(
        self, key: Hashable, build: Callable[[], T], fits: Callable[[T], bool] = lambda _: True
    ) -> Iterator[T]:
        """Yield a key's value, building it if none that `fits` is cached, and cache it after use.

        The warnings that were given while building it are given again on each use.
        """
        entry = self.entries.pop(key, None)
        if entry and fits(entry[0]):
            for warning in entry[1]:
                warn(**warning)
        else:
            warnings: list[dict[str, Any]] = []
            with amending(lambda warning: warnings.append(dict(vars(warning)))):
                entry = build(), warnings
        is_finished = False
        try:
            yield entry[0]
            is_finished = True
        finally:
            if is_finished or self.keep_interrupted:
                self.entries[key] = entry
            for old in list(self.entries)[:-MAX_ENTRIES]:
                self.entries.pop(old, None)
