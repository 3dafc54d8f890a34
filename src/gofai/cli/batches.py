"""What commands that do many things share: their seed, and stopping with what is finished."""

import random
from collections.abc import Iterable, Iterator
from math import inf
from pathlib import Path
from time import monotonic
from typing import Any, TypeVar

from gofai.cli.terminal import notice

T = TypeVar("T")


def chosen_seed(seed: int | None, results: Path | None) -> int:
    """With no seed each run differs, except that a batch which resumes must stay the same."""
    return seed if seed is not None else 0 if results else random.randrange(10**6)


def in_time(seconds: float | None, items: Iterable[T], *, least: int = 1) -> Iterator[T]:
    """The items that come in the time, the first that comes late, and at least so many."""
    deadline = monotonic() + (seconds or inf)
    for count, item in enumerate(items, 1):
        yield item
        if count >= least and monotonic() > deadline:
            return


class Unfinished(KeyboardInterrupt):
    """Ctrl-C within one piece of work, with a record of how far it came if it came anywhere."""


def with_unfinished(records: Iterable[dict[str, Any]], remark: str) -> Iterator[dict[str, Any]]:
    """After Ctrl-C, one more record: to be shown and saved, but not kept for a batch to resume."""
    try:
        yield from records
    except Unfinished as stop:
        for record in stop.args:
            yield record | {"interrupted": True}
            notice(f"Stopped by Ctrl-C: {remark}.")
        raise
