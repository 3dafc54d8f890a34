"""Running many short trials cheaply, with the results that each would have on its own."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

from gofai.course.grading.downloads.submissions import Submission
from gofai.course.grading.marks import timed_out
from gofai.course.grading.runs.process import Limits, Run, run
from gofai.course.grading.trials import series

Order: TypeAlias = tuple[str, dict[str, Any]]  # A trial's name, and its arguments.


def run_each(
    submission: Submission,
    limits: Limits,
    orders: Sequence[Order],
    is_suspect: Callable[[int, Run], bool] = lambda index, run: False,
    *,
    laps: int = 1,
) -> Iterator[Run]:
    """Run each trial, and yield its run. They share a process until one fails, then run alone.

    A program may trip over what it left in that process or its folder. So a failure counts only
    if it happens alone, and the first shared run that `is_suspect` must also be the same alone.
    A time-out is too slow to repeat. `laps` is the most that one trial has.
    """

    def alone(index: int) -> Run:
        return run(submission, orders[index][0], limits, laps=laps, **orders[index][1])

    shared = split(run(submission, series.NAME, limits, laps=laps * len(orders), trials=orders))
    index = next((index for index, each in enumerate(shared) if is_suspect(index, each)), 0)
    if index and answers(alone(index)) != answers(shared[index]):
        del shared[index:]
    yield from shared
    yield from map(alone, range(len(shared), len(orders)))


def split(whole: Run) -> list[Run]:
    """Divide a series into the trials that ended, and any that then ran out of time."""
    runs, events = [], list[dict[str, Any]]()
    for event in whole.events:
        if "trial_ended" in event:
            runs.append(Run(events, None))
            events = []
        else:
            events.append(event)
    return [*runs, replace(whole, events=events)] if timed_out(whole) else runs


def answers(tried: Run) -> list[dict[str, Any]]:
    """List a run's events, without those that begin and end a process."""
    return [event for event in tried.events if event.keys() - {"prepared", "loaded", "end"}]
