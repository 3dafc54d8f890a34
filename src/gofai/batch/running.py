"""One way to run many independent pieces of work."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from gofai.batch.identity import identify
from gofai.batch.journal import Journal
from gofai.batch.workers import Record, Work, finishing
from gofai.plugins import carrying
from gofai.text import FilePath

T = TypeVar("T")


def run_batch(
    work: Callable[[T], Mapping[str, Any]],
    items: Iterable[T],
    *,
    jobs: int = 1,
    scheduler: str | None = None,
    results: FilePath | None = None,
) -> Iterator[Record]:
    """Yield `work(item)` for each item, in order, as it reads back from JSON.

    The work runs here, on `jobs` local processes, or on the Dask cluster at `scheduler`. It must
    depend on its item alone, seed included; the results are then the same wherever it runs. Each
    result is appended to the `results` file when it is finished, and what that file already
    holds is not computed again. A plugin that the work or an item names as `file.py:name` goes
    with it to the workers, and editing the plugin makes it another batch.

    >>> list(run_batch(dict, [[("n", 1)], [("n", 2)]]))
    [{'n': 1}, {'n': 2}]
    """
    todo = dict(enumerate(items))
    with ExitStack() as stack:
        journal, done = None, {}
        if results is not None or scheduler is not None:
            fingerprint, sources = identify(work, list(todo.values()))
            work = partial(with_plugins, sources, work)
        if results is not None:
            journal = Journal(Path(results), fingerprint, len(todo))
            done = stack.enter_context(journal.opened())
        missing = [(index, item) for index, item in todo.items() if index not in done]
        finished = stack.enter_context(closing(finishing(work, missing, jobs, scheduler)))
        for index in todo:
            while index not in done:
                records = next(finished)
                if journal:
                    journal.append(records)
                done.update(records)
            yield done.pop(index)


def with_plugins(sources: Mapping[str, str], work: Work, item: object) -> Mapping[str, Any]:
    with carrying(sources):
        return work(item)


def seeds(seed: int, count: int) -> list[int]:
    """Unrelated 32-bit seeds for the items of a batch. A longer batch begins with the same ones.

    >>> seeds(1, 3) == seeds(1, 100)[:3] != seeds(2, 3)
    True
    """
    digests = (hashlib.sha256(f"{seed}/{index}".encode()).digest() for index in range(count))
    return [int.from_bytes(digest[:4]) for digest in digests]
