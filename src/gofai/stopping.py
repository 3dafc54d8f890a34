"""Stopping inference, which can take hours and is too deep in its loops to be handed a clock.

Such work calls `checkpoint` now and then, at places where it can be left with nothing half done.
A caller says when it should end there:

>>> with within(0.01):
...     while True:
...         checkpoint()
Traceback (most recent call last):
TimeoutError
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread, get_ident
from time import monotonic

GLANCE = 0.05  # Seconds between looks at whether to stop.

ALARMS: list[int] = []
"""The threads that must stop. It is nearly always empty, so a hot loop tests that before it pays
for a call: `if ALARMS: checkpoint()`."""


class Stopped(BaseException):
    """Unwinds work that nobody waits for. Like Ctrl-C, it passes through `except Exception`."""


def checkpoint() -> None:
    """End the work of this thread here, if it has been told to stop."""
    if ALARMS and get_ident() in ALARMS:
        raise Stopped("the work was stopped")


@contextmanager
def until(stop: Callable[[], bool]) -> Iterator[None]:
    """Once `stop()` is true, the block's checkpoints raise Stopped. Another thread calls `stop`."""
    worker, over = get_ident(), Event()

    def watch() -> None:
        while not over.wait(GLANCE):
            if stop():
                ALARMS.append(worker)
                over.wait()
                ALARMS.remove(worker)

    watcher = Thread(target=watch, daemon=True)
    try:
        watcher.start()
        yield
    finally:
        over.set()
        if watcher.is_alive():
            watcher.join()  # So no alarm outlasts its block.


@contextmanager
def within(seconds: float | None) -> Iterator[None]:
    """End the block with TimeoutError at a checkpoint soon after the time is up, if one is set."""
    if seconds is None:
        yield
        return
    deadline = monotonic() + seconds
    try:
        with until(lambda: monotonic() >= deadline):
            yield
    except Stopped:
        if monotonic() < deadline:  # A block around this one was stopped.
            raise
        raise TimeoutError from None
