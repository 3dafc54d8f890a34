"""Helpers for commands that run batches: choosing the seed, and keeping partial results."""

import random
from collections.abc import Iterable, Iterator
from itertools import count, islice
from pathlib import Path
from typing import Any, Generic, Self, TypeVar

from gofai.cli.terminal import notice
from gofai.deadline import Deadline
from gofai.files import write_file

T = TypeVar("T")


def chosen_seed(seed: int | None, results: Path | None) -> int:
    """Return the seed, or a random one. With a results file the default is 0, so it can resume."""
    return seed if seed is not None else 0 if results else random.randrange(10**6)


def until_time_limit(seconds: float | None, items: Iterable[T]) -> Iterator[T]:
    """Yield items until the time is up, abandoning the one in progress."""
    deadline, rest = Deadline(seconds), iter(items)
    while not deadline.is_due():
        taken = []
        with deadline:
            taken = list(islice(rest, 1))
        if not taken:
            return
        yield taken[0]


class UntilStopped(Generic[T]):
    """Iterates over items until the time limit or Ctrl-C, so that a command can report on those.

    Print and `save` the results inside its `with` block, which raises the Ctrl-C again at its end.
    It catches only a Ctrl-C that comes while an item is produced, so print each item there too.
    """

    def __init__(self, items: Iterable[T], time_limit: float | None = None) -> None:
        self.items, self.interrupted = until_time_limit(time_limit, items), False

    def __iter__(self) -> Iterator[T]:
        try:
            yield from self.items
        except KeyboardInterrupt:
            self.interrupted = True
            notice("Interrupted: this is what was finished.")

    def save(self, path: Path, content: str | bytes) -> Path:
        """Write an output and return its path. After Ctrl-C, it replaces no existing file."""
        return save(path, content, whole=not self.interrupted)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        if self.interrupted and kind is None:
            raise KeyboardInterrupt


def save(path: Path, content: str | bytes, *, whole: bool) -> Path:
    """Write an output. An incomplete one never replaces a file, but goes to NAME.partN."""
    target, numbers = path, count(1)
    while not whole and target.is_file():
        target = path.with_stem(f"{path.stem}.part{next(numbers)}")
    write_file(target, content)
    if target != path:
        notice(f"{path} is kept as it was. What was finished is in {target}.")
    return target


class Unfinished(KeyboardInterrupt):
    """Ctrl-C during one item's work. Its argument, if any, is a record of the partial result."""


def with_unfinished(records: Iterable[dict[str, Any]], remark: str) -> Iterator[dict[str, Any]]:
    """Yield the records, and after Ctrl-C the partial one, which no results file keeps."""
    try:
        yield from records
    except Unfinished as stop:
        for record in stop.args:
            yield record | {"interrupted": True}
            notice(f"Stopped by Ctrl-C: {remark}.")
        raise
