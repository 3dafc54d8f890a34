"""Work that may be given up on."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import TypeVar

from gofai.deadline import Stopped

T = TypeVar("T")


def in_background(work: Callable[[], T]) -> Future[T]:
    """Start the work on a thread that, unlike a pool's, never keeps the program from ending."""
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(work())
        except (Exception, Stopped) as error:
            future.set_exception(error)

    Thread(target=run, daemon=True).start()
    return future
