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
TICK = 0.1  # Seconds between two counts of the same progress.

QUOTED = r"""(?<!\w)'.*?'(?!\w)|".*?\""""
OPTION = r"(?<![\w-])--[a-z][a-z-]+"
CLAUSE = re.compile(rf"(?:{QUOTED}|.)+?(?:(?=[:;.] |, (?:or|and) use )|$)", re.DOTALL)

Text = Annotated[str, Field(max_length=MAX_TEXT)]
Name = Annotated[str, Field(max_length=200)]
Seed = Annotated[int, Field(ge=0, lt=2**53)]


class Query(BaseModel):
    """The base of every request. Give each field bounds."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


def check_size(count: int, limit: int, things: str) -> None:
    """Refuse a world that is too large to draw."""
    if count > limit:
        cause = f"the lab draws at most {limit:,} {things}, and this has {count:,}"
        raise InputError(f"{cause}: the installed gofai takes larger ones at a terminal")


def for_page(remark: Remark) -> dict[str, object]:
    """Give an error or warning as a message, without the clauses that advise on a command line.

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
    """Where the lab runs, and the user's own code. A request can pick that, but never name it."""

    heuristic: str | None = None  # As `file.py:name`, from the command that serves the lab.
    code: str = ""  # From the page's editor, on an exported site.
    in_browser: bool = False

    def own(self, name: str) -> str:
        """Give the plugin reference of the user's `h`, `problem` or `objective`."""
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

    def warning(self, warning: Remark) -> None:
        self.tell("warning", for_page(warning))


@dataclass(frozen=True)
class Operation:
    work: Callable[[Any, Job], object]
    alone: bool  # Whether two requests for it must take turns.

    def read(self, request: str) -> Query:
        """Parse a request's JSON as the type that the work's first argument is annotated with."""
        shape: type[Query] = next(iter(get_type_hints(self.work).values()))
        return validated(shape, parse_json(request))

    def run(self, query: Query, job: Job) -> None:
        """Do the work, with its warnings sent as they come, and send its last message."""
        try:
            plugins = job.options.heuristic, f"{own_code.FILE}:" if job.options.code else None
            with listening(job.warning), job.deadline, blaming_plugins(*plugins):
                job.tell("result", self.work(query, job))
        except InputError as error:
            job.tell("error", for_page(error))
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
