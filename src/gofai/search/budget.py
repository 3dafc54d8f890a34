"""The time and the memory that a search or an audit may use."""

from math import inf
from time import perf_counter

LOOK_SECONDS = 0.05  # Asking about memory is slow, and a quick search never has to.
HEADROOM = 1.05  # How far a process that began over its memory limit may grow.


class Budget:
    """Seconds from now, and megabytes for the whole process. Either may be None."""

    def __init__(self, time_limit: float | None, memory_limit: float | None) -> None:
        now = perf_counter()
        self.deadline = inf if time_limit is None else now + time_limit
        self.memory_limit = memory_limit
        self.first_used: float | None = None
        self.next_look = min(self.deadline, now + LOOK_SECONDS)

    def is_spent(self) -> bool:
        now = perf_counter()
        if now < self.next_look:
            return False
        self.next_look = min(self.deadline, now + LOOK_SECONDS)
        return now >= self.deadline or self.is_full()

    def is_full(self) -> bool:
        """Whether the process is over the memory limit, and has grown since the first look.

        Python keeps the memory that an earlier search has freed. Without the second condition, one
        search that hit the limit would stop all later ones at once.
        """
        if self.memory_limit is None:
            return False
        used = megabytes_used()
        self.first_used = self.first_used or used
        return used > max(self.memory_limit, HEADROOM * self.first_used)


def megabytes_used() -> float:
    import psutil  # type: ignore[import-untyped]

    return float(psutil.Process().memory_info().rss / 2**20)
