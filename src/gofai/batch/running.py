"""Running many independent pieces of work, in order and resumably."""

from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from gofai.batch.identity import full_fingerprint, identify
from gofai.batch.journal import Journal
from gofai.batch.workers import Record, Work, error_text, run_items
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
    catch: bool = False,
) -> Generator[Record, None, None]:
    """Yield `work(item)` for each item, in order, as it reads back from JSON.

    The work runs here, on `jobs` local processes, or on the Dask cluster at `scheduler`. It must
    depend on its item alone, seed included; the results are then the same wherever it runs. Each
    result is appended to the `results` file when it is finished, and what that file already
    holds is not computed again. A plugin that the work or an item names as `file.py:name` goes
    with it to the workers, and editing the plugin makes it another batch. The items of a
    `Series` are made as the batch reaches them. Closing the generator ends the workers.

    With `catch`, an item whose work raises gives `{"error": text}`, which the file does not keep.

    >>> list(run_batch(dict, [[("n", 1)], [("n", 2)]]))
    [{'n': 1}, {'n': 2}]
    """
    todo = items if isinstance(items, Sequence) else list(items)
    with ExitStack() as stack:
        journal, done, given = None, {}, work
        if catch:
            work = partial(catch_errors, work)
        if results is not None or scheduler is not None:
            fingerprint, sources = identify(given, todo)
            work = partial(with_plugins, sources, work)
        if results is not None:
            journal = Journal(Path(results), fingerprint, len(todo))
            done = stack.enter_context(journal.opened(partial(full_fingerprint, given, todo)))
        kept = frozenset(done)
        missing = ((index, todo[index]) for index in range(len(todo)) if index not in kept)
        finished = run_items(work, missing, len(todo) - len(kept), jobs, scheduler)
        stack.enter_context(closing(finished))
        for index in range(len(todo)):
            while index not in done:
                records = next(finished)
                if journal:
                    journal.append(
                        {i: r for i, r in records.items() if not (catch and "error" in r)}
                    )
                done.update(records)
            yield done.pop(index)


def catch_errors(work: Work, item: object) -> Mapping[str, Any]:
    """Do the work on one item, and return an exception as a record with the key "error"."""
    try:
        return work(item)
    except Exception as error:
        return {"error": error_text(error)}


def with_plugins(sources: Mapping[str, str], work: Work, item: object) -> Mapping[str, Any]:
    """Do the work on one item, loading plugins from these sources and not from disk."""
    with carrying(sources):
        return work(item)
