"""What the search commands share: how a problem is named, and how its file is read."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Annotated, NamedTuple

import typer

from gofai.catalog import KINDS, AnyProblem, Posed, check_kind, own_problem, pose
from gofai.cli.options import TimeLimit
from gofai.cli.terminal import file_name, is_batch, print_json, read_input
from gofai.errors import InputError, Remark, amending
from gofai.plugins import blaming_plugins, is_plugin
from gofai.search.family import DEFAULT_DEPTH, DEFAULT_WEIGHT
from gofai.search.graphs import FORMATS, parse_estimates

MEMORY_LIMIT = 2000
KINDS_BY_OPTION = {
    "start": ["graph"],
    "goal": ["graph", "puzzle"],
    "estimates": ["graph"],
    "format": KINDS,
}

ProblemName = Annotated[
    str, typer.Argument(metavar="PROBLEM", help=f"{', '.join(KINDS)}, or your own file.py:name.")
]
MemoryLimit = Annotated[
    int, typer.Option("--memory-limit", metavar="MB", min=100, help="Stop at this much memory.")
]
Depth = Annotated[int, typer.Option(metavar="D", min=0, help="The depth limit of dls.")]
Weight = Annotated[float, typer.Option(metavar="W", min=1, help="The weight of h in wastar.")]
HEURISTICS = (
    "For caves: turns, tour, manhattan, triple. For blocks: deadlock, misplaced, support. "
    "For all: zero, or your own file.py:name.  [default: the problem's best]"
)
FILE = "The problem, a .jsonl batch, or -. Without it, a built-in example."
GOAL = "A graph's goal node, or the score to reach in a puzzle."
FORMAT = f"Read FILE as this. For a graph: {', '.join(FORMATS)}."


class ProblemOptions(NamedTuple):
    """The options that say which problem is meant."""

    file: Annotated[str | None, typer.Argument(metavar="FILE", help=FILE)] = None
    heuristic: Annotated[str | None, typer.Option(metavar="H", help=HEURISTICS)] = None
    start: Annotated[str | None, typer.Option(metavar="NODE", help="A graph's start.")] = None
    goal: Annotated[str | None, typer.Option("--goal", metavar="GOAL", help=GOAL)] = None
    estimates: Annotated[
        str | None, typer.Option(metavar="FILE", help="A graph's h values: NODE H.")
    ] = None
    format: Annotated[str | None, typer.Option(metavar="F", help=FORMAT)] = None


class Limits(NamedTuple):
    """The options that bound or tune a search."""

    limit: Annotated[
        int | None,
        typer.Option(metavar="EXPANSIONS", min=0, help="Stop after this many expansions."),
    ] = None
    time_limit: TimeLimit = 30
    memory_limit: MemoryLimit = MEMORY_LIMIT
    depth: Depth = DEFAULT_DEPTH
    weight: Weight = DEFAULT_WEIGHT


@dataclass(frozen=True)
class Question:
    """One problem as the command line gave it: plain text, so that it can go to a worker."""

    kind: str
    heuristic: str | None
    start: str | None
    goal: str | None
    text: str | None = field(default=None, compare=False)
    # The text without tabs at the ends of lines, which is what a results file's fingerprint covers.
    trimmed: str | None = field(default=None, metadata={"stable_name": "text"})
    file: str | None = field(default=None, compare=False)  # A batch may move and still resume.
    line: int | None = None
    format: str | None = None
    estimates: dict[str, float] | None = None

    @contextmanager
    def posed(self) -> Iterator[Posed]:
        """Make the problem. Errors in the user's text or code get their file and line."""
        with blaming_plugins(self.kind, self.heuristic):
            with amending(self.place):
                shown = self.make()
            yield Posed.of(self.kind, shown, self.heuristic)

    def make(self) -> AnyProblem:
        """Build the search problem from its text: a user's own, or a built-in kind."""
        if is_plugin(self.kind):
            return own_problem(self.kind, self.text)
        given = {name: getattr(self, name) for name in KINDS_BY_OPTION}
        return pose(self.kind, self.text, **{k: v for k, v in given.items() if v is not None})

    def place(self, remark: Remark) -> None:
        """Give an error or warning this question's file and line, if it names no file."""
        if remark.file is None:
            remark.file, remark.line = self.file, self.line or remark.line


def questions(kind: str, source: ProblemOptions) -> list[Question]:
    """Make a `Question` (a problem's text and options) for the input, or each line of a batch."""
    file, heuristic, start, goal, estimates, format = source
    if not is_plugin(kind):
        check_kind(kind)
    h = None if estimates is None else read_input(estimates, parse_estimates)
    asked = Question(kind, heuristic, start, goal, format=format, estimates=h)
    for option, kinds in KINDS_BY_OPTION.items():
        if getattr(asked, option) is not None and kind not in kinds:
            raise InputError(f"--{option} is for a {' or a '.join(kinds)}")
    if file is None:
        return [asked]
    asked = replace(asked, file=file_name(file))
    text = read_input(file, str)
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line]
    # Standard input has no name to tell by, so a JSON object on every line makes it a batch.
    all_objects = all(line.startswith("{") and line.endswith("}") for _, line in lines)
    if is_batch(file) or (file == "-" and len(lines) > 1 and all_objects):
        return [replace(asked, text=line, trimmed=line, line=number) for number, line in lines]
    return [replace(asked, text=text, trimmed="\n".join(map(str.rstrip, text.split("\n"))))]


def print_record(record: dict[str, object], as_json: bool, *, spaced: bool) -> None:
    """Print a worker's record: its values as JSON, or else its `report`."""
    report = record.pop("report")
    if as_json:
        print_json(record)
    else:
        print(report, end="\n\n" if spaced else "\n")
