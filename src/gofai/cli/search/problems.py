"""What the search commands share: how a problem is named, and how its file is read."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Annotated

import typer

from gofai.catalog import KINDS, AnyProblem, Posed, check_kind, own_problem, pose
from gofai.cli.terminal import is_batch, print_json, read_input
from gofai.errors import InputError, Remark, amending
from gofai.plugins import blaming_plugins, is_plugin
from gofai.search import parse_estimates
from gofai.search.graphs import FORMATS

MEMORY_LIMIT = 2000
TAKEN_BY = {
    "start": ["graph"],
    "goal": ["graph", "puzzle"],
    "estimates": ["graph"],
    "format": KINDS,
}

ProblemName = Annotated[
    str, typer.Argument(metavar="PROBLEM", help=f"{', '.join(KINDS)}, or your own file.py:name.")
]
ProblemFile = Annotated[
    str | None,
    typer.Argument(
        metavar="FILE", help="The problem, a .jsonl batch, or -. Without it, a built-in example."
    ),
]
HeuristicName = Annotated[
    str | None,
    typer.Option(
        "--heuristic",
        metavar="H",
        help="For caves: turns, tour, manhattan, triple. For blocks: deadlock, misplaced, support. "
        "For all: zero, or your own file.py:name.  [default: the problem's best]",
    ),
]
Limit = Annotated[
    int | None,
    typer.Option("--limit", metavar="EXPANSIONS", min=0, help="Stop after this many expansions."),
]
MemoryLimit = Annotated[
    int, typer.Option("--memory-limit", metavar="MB", min=100, help="Stop at this much memory.")
]
Depth = Annotated[int, typer.Option("--depth", metavar="D", min=0, help="The limit of dls.")]
Weight = Annotated[float, typer.Option("--weight", metavar="W", min=1, help="The W of wastar.")]
Start = Annotated[str | None, typer.Option("--start", metavar="NODE", help="A graph's start.")]
Goal = Annotated[
    str | None,
    typer.Option(
        "--goal", metavar="GOAL", help="A graph's goal node, or the score to reach in a puzzle."
    ),
]
Estimates = Annotated[
    str | None, typer.Option("--estimates", metavar="FILE", help="A graph's h values: NODE H.")
]
Format = Annotated[
    str | None,
    typer.Option(
        "--format", metavar="F", help=f"Read FILE as this. For a graph: {', '.join(FORMATS)}."
    ),
]


@dataclass(frozen=True)
class Question:
    """One problem as the command line gave it: plain text, so that it can go to a worker."""

    kind: str
    heuristic: str | None
    start: str | None
    goal: str | None
    text: str | None = field(default=None, compare=False)
    # What stands for the text in a results file's fingerprint: it has no tabs at the ends of lines.
    trimmed: str | None = field(default=None, metadata={"stable_name": "text"})
    file: str | None = field(default=None, compare=False)  # A batch may move and still resume.
    line: int | None = None
    format: str | None = None
    estimates: dict[str, float] | None = None

    @contextmanager
    def posed(self) -> Iterator[Posed]:
        """The problem, with any fault in the user's text or code laid at its place."""
        with blaming_plugins(self.kind, self.heuristic):
            with amending(self.place):
                shown = self.make()
            yield Posed.of(self.kind, shown, self.heuristic)

    def make(self) -> AnyProblem:
        if is_plugin(self.kind):
            return own_problem(self.kind, self.text)
        given = {name: getattr(self, name) for name in TAKEN_BY}
        return pose(self.kind, self.text, **{k: v for k, v in given.items() if v is not None})

    def place(self, remark: Remark) -> None:
        if remark.file is None:
            remark.file, remark.line = self.file, self.line or remark.line


def questions(
    kind: str,
    file: str | None,
    heuristic: str | None,
    start: str | None,
    goal: str | None,
    format: str | None,
    estimates: str | None,
) -> list[Question]:
    """The one problem of a file, or each line's of a batch."""
    if not is_plugin(kind):
        check_kind(kind)
    h = None if estimates is None else read_input(estimates, parse_estimates)
    asked = Question(kind, heuristic, start, goal, format=format, estimates=h)
    for option, kinds in TAKEN_BY.items():
        if getattr(asked, option) is not None and kind not in kinds:
            raise InputError(f"--{option} is for a {' or a '.join(kinds)}")
    if file is None:
        return [asked]
    asked = replace(asked, file="standard input" if file == "-" else file)
    text = read_input(file, str)
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line]
    # Standard input has no name to tell by, so a JSON object on every line makes it a batch.
    all_objects = all(line.startswith("{") and line.endswith("}") for _, line in lines)
    if is_batch(file) or (file == "-" and len(lines) > 1 and all_objects):
        return [replace(asked, text=line, trimmed=line, line=number) for number, line in lines]
    return [replace(asked, text=text, trimmed="\n".join(map(str.rstrip, text.split("\n"))))]


def print_record(record: dict[str, object], as_json: bool, *, spaced: bool) -> None:
    """A worker's record holds both forms of its answer: the values, and a `report` to read."""
    report = record.pop("report")
    if as_json:
        print_json(record)
    else:
        print(report, end="\n\n" if spaced else "\n")
