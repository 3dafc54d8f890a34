"""What an operation is, and how it runs. Nothing here knows how messages reach the page.

An operation is a plain function of a validated request and a `Job`. Its answer is a series of JSON
lines: any number of `progress`, `partial` and `warning` messages, then one `result` or `error`.
"""

import logging
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, Any, TypeVar, get_type_hints

from pydantic import BaseModel, ConfigDict, Field
from pydantic_core import to_json

from gofai.deadline import Deadline, checkpoint
from gofai.errors import InputError, Remark, listening
from gofai.lab import own_code
from gofai.plugins import blaming_plugins
from gofai.text import parse_json, validated

MAX_SECONDS = 300
MAX_TEXT = 500_000
TICK = 0.1  # The least seconds between two progress messages of one activity.

QUOTED = r"""(?<!\w)'.*?'(?!\w)|".*?\""""
OPTION = r"(?<![\w-])--[a-z][a-z-]+"
CLAUSE = re.compile(rf"(?:{QUOTED}|.)+?(?:(?=[:;.] |, (?:or|and) use )|$)", re.DOTALL)

Text = Annotated[str, Field(max_length=MAX_TEXT)]
Name = Annotated[str, Field(max_length=200)]
Seed = Annotated[int, Field(ge=0, lt=2**53)]


class Query(BaseModel):
    """The base class of requests. Every field of a subclass must have bounds."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


def check_size(count: int, limit: int, things: str) -> None:
    """Refuse a world that is too large to draw."""
    if count > limit:
        cause = f"the lab draws at most {limit:,} {things}, and this has {count:,}"
        raise InputError(f"{cause}: the installed gofai takes larger ones at a terminal")


def for_page(remark: Remark) -> dict[str, object]:
    """Turn an error or warning into a message, dropping any advice about command-line options.

    >>> for_page(Remark("the start may be 'a --bc': name it with start: or --start"))["cause"]
    "the start may be 'a --bc': name it with start:"
    >>> for_page(Remark("a move is one action: --domain gives the actions' names"))["cause"]
    'a move is one action'
    """
    cause = re.sub(rf"({QUOTED})|,? or [^,:;']*?{OPTION}", lambda m: m[1] or "", remark.cause)
    first, *rest = CLAUSE.findall(cause) or [cause]
    kept = [part for part in rest if not re.search(f"{OPTION}|`gofai ", re.sub(QUOTED, "", part))]
    return vars(remark) | {"cause": "".join([first, *kept])}


@dataclass(frozen=True)
class Options:
    """Where the lab runs, and the user's code. A request can use that code but not name a file."""

    heuristic: str | None = None  # As `file.py:name`, from the command that serves the lab.
    code: str = ""  # From the page's editor, on an exported site.
    in_browser: bool = False

    def own(self, name: str) -> str:
        """Return the plugin reference of the user's `h`, `problem` or `objective`."""
        if self.code:
            return own_code.reference_to(name, self.code)
        if name == "h" and self.heuristic:
            return self.heuristic
        what = "heuristic" if name == "h" else name
        if self.in_browser:
            raise InputError(f"there is no {what} of yours yet: press Run under Your code")
        if name == "h":
            raise InputError("this lab was started without `gofai lab --heuristic FILE.py:NAME`")
        raise InputError(f"this lab has no {what} of yours: only a published lab runs your code")


@dataclass
class Job:
    """A running request, which sends messages to its page. To stop it, cancel `deadline`."""

    send: Callable[[str], object]
    options: Options = Options()
    deadline: Deadline = field(default_factory=lambda: Deadline(MAX_SECONDS))
    _doing: str = ""
    _quiet_until: float = 0

    def emit(self, kind: str, value: object) -> None:
        """Send a message. Infinity becomes null, and a value that JSON lacks becomes a string."""
        self.send(to_json({kind: value}, inf_nan_mode="null", fallback=str).decode() + "\n")

    def progress(self, doing: str, done: float | None = None, total: float | None = None) -> None:
        """Report progress, and stop if the deadline has passed. Frequent reports are thinned."""
        checkpoint()
        if doing != self._doing or self.deadline.elapsed >= self._quiet_until:
            self._doing, self._quiet_until = doing, self.deadline.elapsed + TICK
            self.emit("progress", {"doing": doing, "done": done, "total": total})

    def partial(self, value: object) -> None:
        """Send a piece of the answer now, or stop if the deadline has passed."""
        checkpoint()
        self.emit("partial", value)

    def warning(self, warning: Remark) -> None:
        """Send a warning to the page."""
        self.emit("warning", for_page(warning))


@dataclass(frozen=True)
class Operation:
    """A function that a page can call."""

    work: Callable[[Any, Job], object]
    exclusive: bool  # Exclusive operations run one at a time, since they may take much memory.

    def read(self, request: str) -> Query:
        """Parse a request's JSON as the type that the work's first argument is annotated with."""
        shape: type[Query] = next(iter(get_type_hints(self.work).values()))
        return validated(shape, parse_json(request))

    def run(self, query: Query, job: Job) -> None:
        """Do the work, with its warnings sent as they come, and send its last message."""
        try:
            plugins = job.options.heuristic, f"{own_code.FILE}:" if job.options.code else None
            with listening(job.warning), job.deadline, blaming_plugins(*plugins):
                job.emit("result", self.work(query, job))
        except InputError as error:
            job.emit("error", for_page(error))
        except ModuleNotFoundError as error:
            job.emit("error", {"cause": f"this needs {error.name}: use the installed lab"})
        except Exception as error:
            logging.getLogger(__name__).exception("An operation failed")
            cause = f"gofai failed with {type(error).__name__}: {str(error)[:200]}"
            job.emit("error", {"cause": cause})
        if job.deadline.interrupted:
            limit = f"stopped at the limit of {job.deadline.ends - job.deadline.began:g} seconds"
            cause = "the work was cancelled" if job.deadline.cancelled else limit
            job.emit("error", {"cause": cause})


OPERATIONS: dict[str, Operation] = {}

Work = TypeVar("Work", bound=Callable[[Any, Job], object])


def operation(name: str, *, exclusive: bool = False) -> Callable[[Work], Work]:
    """Register `work(query, job)` in `OPERATIONS`, under a name such as "search/run"."""

    def register(work: Work) -> Work:
        OPERATIONS[name] = Operation(work, exclusive)
        return work

    return register
