"""What an operation is, and how it runs. Nothing here knows how messages reach the page.

An operation is a plain function of a validated request and a `Job`. Its answer is a series of JSON
lines: any number of `progress`, `partial` and `warning` messages, then one `result` or `error`.
"""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, Any, TypeVar, get_type_hints

from pydantic import BaseModel, ConfigDict, Field
from pydantic_core import to_json

from gofai.deadline import Deadline, checkpoint
from gofai.errors import InputError, InputWarning, listening
from gofai.plugins import blaming_plugins
from gofai.text import parse_json, validated

MAX_SECONDS = 300
MAX_TEXT = 500_000
TICK = 0.1  # Seconds between two counts of the same progress.

Text = Annotated[str, Field(max_length=MAX_TEXT)]
Name = Annotated[str, Field(max_length=200)]
Seed = Annotated[int, Field(ge=0, lt=2**53)]


class Query(BaseModel):
    """The base of every request. Give each field bounds."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


@dataclass(frozen=True)
class Options:
    """The user's own code, each as `file.py:name`. A request can pick it, but never name it."""

    heuristic: str | None = None
    problem: str | None = None
    objective: str | None = None
    in_browser: bool = False

    def own(self, what: str) -> str:
        """The reference of the user's heuristic, problem or objective."""
        if reference := getattr(self, what):
            return str(reference)
        if self.in_browser:
            raise InputError(f"there is no {what} of yours yet: press Run under Your code")
        way = "start it with `gofai lab --heuristic FILE.py:NAME`"
        way = way if what == "heuristic" else "write it on a lab from `gofai lab export`"
        raise InputError(f"this lab has no {what} of yours: {way}, or choose another")


@dataclass
class Job:
    """An operation's line to the page that asked for it. To stop the work, cancel `deadline`."""

    send: Callable[[str], object]
    options: Options = Options()
    deadline: Deadline = field(default_factory=lambda: Deadline(MAX_SECONDS))
    _doing: str = ""
    _quiet_until: float = 0

    def tell(self, kind: str, value: object) -> None:
        """Send a message. Infinity becomes null, and what JSON has no form for becomes its text."""
        self.send(to_json({kind: value}, inf_nan_mode="null", fallback=str).decode() + "\n")

    def progress(self, doing: str, done: float | None = None, total: float | None = None) -> None:
        """Say how far the work is. Call it freely: it is a checkpoint, and few counts are sent."""
        checkpoint()
        if doing != self._doing or self.deadline.elapsed >= self._quiet_until:
            self._doing, self._quiet_until = doing, self.deadline.elapsed + TICK
            self.tell("progress", {"doing": doing, "done": done, "total": total})

    def partial(self, value: object) -> None:
        """Send a piece of the answer now. This is a checkpoint too."""
        checkpoint()
        self.tell("partial", value)

    def warning(self, warning: InputWarning) -> None:
        self.tell("warning", vars(warning))


@dataclass(frozen=True)
class Operation:
    work: Callable[[Any, Job], object]
    alone: bool  # Whether two requests for it must take turns.

    def read(self, request: str) -> Query:
        """A request's JSON as the type that the work's first argument is annotated with."""
        shape: type[Query] = next(iter(get_type_hints(self.work).values()))
        return validated(shape, parse_json(request))

    def run(self, query: Query, job: Job) -> None:
        """Do the work, with its warnings sent as they come, and send its last message."""
        try:
            with listening(job.warning), job.deadline, blaming_plugins(job.options.heuristic):
                job.tell("result", self.work(query, job))
        except InputError as error:
            job.tell("error", vars(error))
        except ModuleNotFoundError as error:
            job.tell("error", {"cause": f"this needs {error.name}: use the installed lab"})
        except Exception as error:
            logging.getLogger(__name__).exception("An operation failed")
            cause = f"gofai failed with {type(error).__name__}: {str(error)[:200]}"
            job.tell("error", {"cause": cause})
        if job.deadline.interrupted:
            limit = f"stopped at the limit of {job.deadline.ends - job.deadline.began:g} seconds"
            job.tell(
                "error", {"cause": "the work was cancelled" if job.deadline.cancelled else limit}
            )


OPERATIONS: dict[str, Operation] = {}

Work = TypeVar("Work", bound=Callable[[Any, Job], object])


def operation(name: str, *, alone: bool = False) -> Callable[[Work], Work]:
    """Enter `work(query, job)` in `OPERATIONS`, under a name such as "search/run"."""

    def register(work: Work) -> Work:
        OPERATIONS[name] = Operation(work, alone)
        return work

    return register
