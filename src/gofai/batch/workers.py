"""Running a batch's work in this process, in a pool of local processes, or on a Dask cluster."""

import json
import logging
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterator, Mapping
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    CancelledError,
    Executor,
    Future,
    wait,
)
from contextlib import contextmanager, suppress
from itertools import islice
from time import perf_counter
from typing import Any, TypeAlias

from gofai.deadline import checkpoint
from gofai.errors import InputError, InputWarning, excerpt, listening, os_cause, warn

Record: TypeAlias = dict[str, Any]
Work: TypeAlias = Callable[[Any], Mapping[str, Any]]
NumberedItems: TypeAlias = Iterator[tuple[int, Any]]
ChunkResult: TypeAlias = tuple[dict[int, Record], list[InputWarning], float]
Workers: TypeAlias = tuple[Executor, Callable[[], int]]  # A pool, and a count of its workers.

CHUNK_SECONDS = 0.2  # Long enough to hide the cost of sending; short enough to lose little.
CONNECT_SECONDS = 10
MAX_JOBS = 61 if sys.platform == "win32" else 256  # Windows can wait for no more processes.


def run_items(
    work: Work, items: NumberedItems, count: int, jobs: int, scheduler: str | None
) -> Generator[dict[int, Record], None, None]:
    """Do the work on `count` items, and yield groups of results by item number as they finish."""
    if jobs < 1:
        raise InputError(f"a batch needs at least one job, not {jobs}")
    if not count or (scheduler is None and (jobs == 1 or count == 1)):
        for index, item in items:
            checkpoint()
            yield {index: record_of(work, item)}
        return
    with cluster(scheduler) if scheduler else processes(min(jobs, count, MAX_JOBS)) as workers:
        yield from run_in_chunks(work, items, count, workers)


def run_in_chunks(
    work: Work, items: NumberedItems, waiting: int, workers: Workers
) -> Iterator[dict[int, Record]]:
    """Send the items to the workers in chunks, and yield each chunk's results.

    Each worker has two chunks, so that none waits while its next is sent. A chunk is sized to take
    CHUNK_SECONDS at the pace of the last. It at most doubles each time, and shrinks towards the
    end, so that the workers finish together.
    """
    (pool, count_workers), chunk_size = workers, 1
    running: set[Future[ChunkResult]] = set()
    while waiting or running:
        checkpoint()
        size = count_workers()  # A cluster may gain some.
        while waiting and len(running) < 2 * size:
            chunk = list(islice(items, chunk_size))
            waiting -= len(chunk)
            running.add(pool.submit(run_chunk, work, chunk))
        finished, running = wait(running, timeout=CHUNK_SECONDS, return_when=FIRST_COMPLETED)
        for future in finished:
            records, warnings, seconds = future.result()
            for warning in warnings:
                warn(**vars(warning))
            fitting = int(len(records) * CHUNK_SECONDS / max(seconds, 1e-6))
            chunk_size = max(1, min(fitting, 2 * chunk_size, waiting // (4 * size)))
            yield records


def run_chunk(work: Work, items: list[tuple[int, Any]]) -> ChunkResult:
    """Run some items on a worker. Return their results, their warnings and the seconds taken."""
    began = perf_counter()
    warnings: list[InputWarning] = []
    with listening(warnings.append):
        records = {index: record_of(work, item) for index, item in items}
    return records, warnings, perf_counter() - began


def error_text(error: Exception) -> str:
    """Describe an exception in one short line."""
    if isinstance(error, OSError) and error.strerror:
        return os_cause(error)
    is_builtin = type(error).__module__ == "builtins"
    return (f"{type(error).__name__}: {error}" if is_builtin else str(error))[:300]


def record_of(work: Work, item: object) -> Record:
    """Do the work and pass its result through JSON, so that it equals one read from a file."""
    return dict(json.loads(json.dumps(work(item), default=str)))


@contextmanager
def processes(jobs: int) -> Iterator[Workers]:
    """Start local workers, which stop as soon as the batch does, however it ends."""
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    context = multiprocessing.get_context("spawn")
    worker_pipe, parent_pipe = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(jobs, context, initializer=start_worker, initargs=(worker_pipe,))
    try:
        with ctrl_c_blocked():
            for _ in range(jobs):
                pool.submit(int)  # The pool starts a worker for each piece of work.
        yield pool, lambda: jobs
        pool.shutdown()
    except BrokenExecutor:
        cause = "a worker process died: it may have run out of memory, or a script that uses jobs"
        raise InputError(f"{cause} may lack its `if __name__ == '__main__':`") from None
    finally:
        parent_pipe.close()
        pool.shutdown(cancel_futures=True)


@contextmanager
def ctrl_c_blocked() -> Iterator[None]:
    """Block Ctrl-C, so that a worker started in the block ignores it from its first import."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def start_worker(parent_pipe: Any) -> None:
    """Make a worker ignore Ctrl-C, and exit when its parent closes the pipe or dies."""

    def exit_with_parent() -> None:
        with suppress(OSError):  # How Windows says that the pipe is closed.
            parent_pipe.poll(None)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()


@contextmanager
def cluster(address: str) -> Iterator[Workers]:
    """Connect to a Dask cluster. Its scheduler gives the work of a lost worker to another."""
    try:
        from distributed import Client, KilledWorker
        from distributed.comm.core import CommClosedError
    except ImportError:
        raise InputError("a scheduler needs Dask: install gofai's `cluster` extra") from None
    try:
        client: Any = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError):
        raise InputError(f"no Dask scheduler answers at {excerpt(address)}") from None
    logging.getLogger("distributed.client").addFilter(has_no_traceback)
    with client:
        try:
            if not client.nthreads():
                warn(f"waiting for a `dask worker {address}`")
            yield client.get_executor(pure=False), lambda: max(1, sum(client.nthreads().values()))
        except KilledWorker:
            raise InputError("one piece of the work killed every worker that tried it") from None
        except Exception as error:
            is_cut_off = isinstance(error, CancelledError | CommClosedError)
            if client.status == "running" and not is_cut_off:
                raise  # The work's own exception.
            cause = f"the Dask scheduler at {excerpt(address)} was lost"
            raise InputError(f"{cause}; a results file keeps what was finished") from None


def has_no_traceback(record: logging.LogRecord) -> bool:
    """Filter out Dask's traceback for a lost scheduler, which `cluster` reports in a line."""
    return not record.exc_info
