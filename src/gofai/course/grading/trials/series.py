"""Several trials in one process, since starting one costs more than most trials do."""

from contextlib import suppress
from pkgutil import resolve_name
from typing import Any, NoReturn

from gofai.course.grading.runs.child import Child

NAME = "series:each"


class Stop(BaseException):
    """Ends one trial of a series from inside the submission's own code."""


def each(child: Child, trials: list[tuple[str, dict[str, Any]]]) -> None:
    """Run the trials in turn, and report the end of each. Each loads the submission afresh."""
    for trial, given in [(resolve_name(f"{__package__}.{name}"), given) for name, given in trials]:
        with suppress(Stop):
            trial(child, **given)
        child.report(trial_ended=True)


def stop(child: Child) -> NoReturn:
    """End the current trial without a failure, and the process too unless this is a series."""
    if child.order["trial"] == NAME:
        raise Stop
    child.end()
