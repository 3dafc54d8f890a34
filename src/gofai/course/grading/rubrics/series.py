"""Running many short trials in one process, with the results that each would have alone."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

from gofai.course.grading.downloads.submissions import Submission
from gofai.course.grading.runs.child import SERIES
from gofai.course.grading.runs.process import Limits, Run, run

Request: TypeAlias = tuple[str, dict[str, Any]]  # A trial's name, and its arguments.


def run_each(
    submission: Submission,
    limits: Limits,
    requests: Sequence[Request],
    is_suspect: Callable[[int, Run], bool] = lambda index, run: False,
    *,
    timed_parts: int = 1,
) -> Iterator[Run]:
    """Run each trial, and yield its run. They share a process until one fails, then run alone.

    A program may be affected by what it left in that process or its folder. So a failure counts
    only if it also happens alone, and the first run that `is_suspect` is checked alone too. A
    time-out is too slow to repeat. `timed_parts` is the most that any one trial has.
    """

    def alone(index: int) -> Run:
        """Run one of the trials in a process of its own."""
        trial, given = requests[index]
        return run(submission, trial, limits, timed_parts=timed_parts, **given)

    if len(requests) == 1:
        yield alone(0)
        return
    in_all = timed_parts * len(requests)
    shared = split(run(submission, SERIES, limits, timed_parts=in_all, trials=requests))
    index = next((index for index, each in enumerate(shared) if is_suspect(index, each)), 0)
    if index and answers(alone(index)) != answers(shared[index]):
        del shared[index:]
    yield from shared
    yield from map(alone, range(len(shared), len(requests)))


def split(whole: Run) -> list[Run]:
    """Split one process's events into a `Run` for each trial that ended or ran out of time."""
    runs, events = [], list[dict[str, Any]]()
    for event in whole.events:
        if "trial_ended" in event:
            runs.append(Run(events, None))
            events = []
        else:
            events.append(event)
    return [*runs, replace(whole, events=events)] if whole.timed_out else runs


def answers(tried: Run) -> list[dict[str, Any]]:
    """List a run's events, without those that begin and end a process."""
    return [event for event in tried.events if event.keys() - {"prepared", "loaded", "end"}]
