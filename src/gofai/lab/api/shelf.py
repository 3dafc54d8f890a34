"""What was built for the last few requests, so that the next one need not build it again."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

from gofai.errors import amending, warn

T = TypeVar("T")

KEPT = 4


class Shelf(Generic[T]):
    """A thing that is lent is its borrower's alone: another request builds one of its own."""

    def __init__(self, *, sturdy: bool) -> None:
        self.sturdy = sturdy  # Whether a thing is still fit for use after work that was cut short.
        self.things: dict[Hashable, tuple[T, list[dict[str, Any]]]] = {}

    @contextmanager
    def lend(
        self, key: Hashable, build: Callable[[], T], fits: Callable[[T], bool] = lambda _: True
    ) -> Iterator[T]:
        """The thing of this key. The warnings of its building are given each time."""
        entry = self.things.pop(key, None)
        if entry and fits(entry[0]):
            for warning in entry[1]:
                warn(**warning)
        else:
            heard: list[dict[str, Any]] = []
            with amending(lambda warning: heard.append(dict(vars(warning)))):
                entry = build(), heard
        is_whole = False
        try:
            yield entry[0]
            is_whole = True
        finally:
            if is_whole or self.sturdy:
                self.things[key] = entry
            for old in list(self.things)[:-KEPT]:
                self.things.pop(old, None)
