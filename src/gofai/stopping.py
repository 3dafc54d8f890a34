"""Blocks on `gofai.deadline` that end with an exception."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from gofai.deadline import Deadline, Stopped, checkpoint

__all__ = ["Stopped", "checkpoint", "until", "within"]


@contextmanager
def until(stop: Callable[[], bool]) -> Iterator[None]:
    with Deadline(stop=stop) as deadline:
        yield
    if deadline.interrupted:
        raise Stopped(deadline)


@contextmanager
def within(seconds: float | None) -> Iterator[None]:
    with Deadline(seconds) as deadline:
        yield
    if deadline.interrupted:
        raise TimeoutError
