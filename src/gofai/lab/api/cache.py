"""What was built for the last few requests, so that the next one need not build it again."""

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
        """Take out or build the value of a key. The warnings from building it are repeated."""
        entry = self.entries.pop(key, None)
        if entry and fits(entry[0]):
            for warning in entry[1]:
                warn(**warning)
        else:
            heard: list[dict[str, Any]] = []
            with amending(lambda warning: heard.append(dict(vars(warning)))):
                entry = build(), heard
        is_finished = False
        try:
            yield entry[0]
            is_finished = True
        finally:
            if is_finished or self.keep_interrupted:
                self.entries[key] = entry
            for old in list(self.entries)[:-MAX_ENTRIES]:
                self.entries.pop(old, None)
