"""Calling a heuristic for its values, and detecting whether it runs a search to find them."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from typing import Any

from gofai.course.grading.runs.child import Child
from gofai.course.grading.runs.failures import WrongAnswer
from gofai.errors import excerpt

MANY_EXPANSIONS = 8  # A look one step ahead takes fewer.
MANY_LINES = 2000  # A formula over the blocks or the squares takes a few hundred.
WATCHED_CALLS = 30  # Counting lines is slow.


def report_estimates(
    child: Child, calls: Sequence[Callable[[], Any]], expansions: Callable[[], int]
) -> None:
    """Report each call's value. `expansions` counts the states that have been expanded so far."""
    values, most = [], MANY_EXPANSIONS
    for index, call in enumerate(calls):
        before = expansions()
        is_watched = index % (len(calls) // WATCHED_CALLS + 1) == 0 or index == len(calls) - 1
        with counting_lines(child) if is_watched else nullcontext():
            values.append(number(call()))
        if expansions() - before > most:
            child.report(expanded=(most := expansions() - before))
    child.report(estimates=values)


@contextmanager
def counting_lines(child: Child) -> Iterator[None]:
    """Count the lines of Python that the block runs, and report as soon as they are many."""
    lines = 0

    def count(*event: object) -> Any:
        nonlocal lines
        if (lines := lines + 1) == MANY_LINES:
            sys.settrace(None)
            child.report(works_long=True)
        return count

    sys.settrace(count)
    try:
        yield
    finally:
        sys.settrace(None)


def number(value: Any) -> float:
    """Convert a heuristic's value to a float. Refuse anything but a number from 0 up."""
    with suppress(TypeError, ValueError, OverflowError):
        if not isinstance(value, str) and float(value) >= 0:
            return float(value)
    raise WrongAnswer(f"the heuristic gave {excerpt(value)}, not a number from 0 up")
