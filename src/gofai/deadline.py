"""Limits on time, effort and memory, and cancelling, in one `Deadline` that the work polls.

Work that can return its best answer so far polls a deadline of its own:

>>> deadline = Deadline(effort=3)
>>> while not deadline.is_due():
...     deadline.spend()
>>> deadline.spent
3

Other work calls `checkpoint` wherever it is safe to abandon. A caller limits it with a `with`
block, which is left at the first checkpoint after the deadline:

>>> with Deadline(0.01) as deadline:
...     while True:
...         checkpoint()
>>> deadline.interrupted
True

Polling a deadline is also a checkpoint for the blocks around it. So work that an outer block stops
is abandoned, and its partial answer cannot be mistaken for the answer at its own limit.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf
from numbers import Real
from time import perf_counter
from typing import Self

MEMORY_INTERVAL = 0.05  # Seconds between measurements of the memory, which are slow.
HEADROOM = 1.05  # How far a process that began over its memory limit may grow.

BLOCKS: ContextVar[tuple["Deadline", ...]] = ContextVar("blocks", default=())


class Stopped(BaseException):
    """Raised to leave a deadline's block. Like Ctrl-C, it is not caught by `except Exception`."""


class Deadline:
    """A limit in seconds from now, in units of effort, or in megabytes, or a `stop` function.

    It is due when any of them is reached, or once it is cancelled. None is no limit, and zero is
    a limit that is reached at once.
    """

    def __init__(
        self,
        seconds: float | None = None,
        *,
        effort: float | None = None,
        megabytes: float | None = None,
        stop: Callable[[], bool] | None = None,
    ) -> None:
        for limit in seconds, effort, megabytes:
            if limit is not None and not isinstance(limit, int | float | Real):
                raise TypeError(f"a limit is a number, or None for no limit, not {limit!r:.40}")
        self.began = perf_counter()
        self.ends = inf if seconds is None else self.began + seconds
        self.effort = inf if effort is None else effort
        self.spent = 0
        self.cancelled = False
        self.interrupted = False  # Whether it has ended its block early.
        self._stop = stop
        self._parent: Deadline | None = None
        self._memory = None if megabytes is None else MemoryLimit(megabytes)

    @property
    def elapsed(self) -> float:
        return perf_counter() - self.began

    @property
    def remaining(self) -> float:
        """The seconds that are left, which may be infinite."""
        return max(0.0, self.ends - perf_counter())

    def spend(self, effort: int = 1) -> None:
        """Count units of effort against this deadline and those that it is a part of."""
        self.spent += effort
        if self._parent:
            self._parent.spend(effort)

    def cancel(self) -> None:
        """Make the deadline due now. Any thread may call this."""
        self.cancelled = True

    def part(self, share: float, *, max_effort: float = inf) -> "Deadline":
        """Make a deadline for a share of the time and effort left. Its effort counts here too."""
        effort = min(max_effort, share * (self.effort - self.spent))
        part = Deadline(share * self.remaining, effort=effort)
        part._parent = self
        return part

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Stop the clock during work that cannot be cut short, such as compiling kernels."""
        checkpoint()
        left, self.ends = self.ends - perf_counter(), inf
        try:
            yield
        finally:
            self.ends = perf_counter() + left

    def is_due(self) -> bool:
        """Tell whether the work should end now. This is a `checkpoint` for other deadlines."""
        for block in BLOCKS.get():
            if block is not self and block._is_reached():
                raise Stopped(block)
        return self._is_reached()

    def _is_reached(self) -> bool:
        return (
            self.cancelled
            or self.spent >= self.effort
            or perf_counter() >= self.ends
            or (self._stop is not None and outside_blocks(self._stop))
            or (self._memory is not None and self._memory.is_reached())
            or (self._parent is not None and self._parent._is_reached())
        )

    def __enter__(self) -> Self:
        BLOCKS.set((*BLOCKS.get(), self))
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        BLOCKS.set(tuple(block for block in BLOCKS.get() if block is not self))
        self.interrupted = isinstance(error, Stopped) and error.args == (self,)
        return self.interrupted


def checkpoint() -> None:
    """Leave the outermost `with Deadline(...)` block that is due, if there is one."""
    for block in BLOCKS.get():
        if block._is_reached():
            raise Stopped(block)


def outside_blocks(test: Callable[[], bool]) -> bool:
    """Call a `stop` function with no blocks active, so that it cannot recurse by polling one."""
    token = BLOCKS.set(())
    try:
        return test()
    finally:
        BLOCKS.reset(token)


def seconds_left() -> float:
    """Return the seconds until the first enclosing block ends, for work that waits."""
    return min((block.remaining for block in BLOCKS.get()), default=inf)


class MemoryLimit:
    """A limit that is reached when the process is over it, and has grown since it was set.

    Python keeps the memory that earlier work has freed. Without the second condition, one search
    that hit the limit would stop all later ones at once.
    """

    def __init__(self, megabytes: float) -> None:
        self.megabytes = megabytes
        self.first_used = self.used = 0.0
        self.next_check = perf_counter() + MEMORY_INTERVAL

    def is_reached(self) -> bool:
        if perf_counter() >= self.next_check:
            self.used = megabytes_used()
            self.first_used = self.first_used or self.used
            self.next_check = perf_counter() + MEMORY_INTERVAL
        return self.used > max(self.megabytes, HEADROOM * self.first_used)


def megabytes_used() -> float:
    """Measure the memory of this process. In a browser, which cannot tell, return 0."""
    if sys.platform == "emscripten":
        return 0.0
    import psutil  # type: ignore[import-untyped]

    return float(psutil.Process().memory_info().rss / 2**20)
