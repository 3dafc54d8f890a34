"""What the search commands share: how a problem is named, and how its file is read."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Annotated

import typer

from gofai.catalog import KINDS, AnyProblem, Posed, aimed, check_kind, own_problem, pose
from gofai.cli.terminal import is_batch, print_json, read_input
from gofai.errors import InputError
from gofai.plugins import blaming_plugins, is_plugin

MEMORY_LIMIT = 2000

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


@dataclass(frozen=True)
class Question:
    """One problem as the command line gave it: plain text, so that it can go to a worker."""

    kind: str
    heuristic: str | None
    start: str | None
    goal: str | None
    text: str | None = None
    file: str | None = field(default=None, compare=False)  # A batch may move and still resume.
    line: int | None = None

    @contextmanager
    def posed(self) -> Iterator[Posed]:
        """The problem, with any fault in the user's text or code laid at its place."""
        with blaming_plugins(self.kind, self.heuristic):
            yield Posed.of(self.kind, self.make(), self.heuristic)

    def make(self) -> AnyProblem:
        try:
            problem = (own_problem if is_plugin(self.kind) else pose)(self.kind, self.text)
        except InputError as error:
            if error.file is None:
                error.file, error.line = self.file, self.line or error.line
            raise
        return aimed(problem, self.start, self.goal)


def questions(
    kind: str, file: str | None, heuristic: str | None, start: str | None, goal: str | None
) -> list[Question]:
    """The one problem of a file, or each line's of a batch."""
    if not is_plugin(kind):
        check_kind(kind)
    asked = Question(kind, heuristic, start, goal)
    if file is None:
        return [asked]
    asked = replace(asked, file="standard input" if file == "-" else file)
    text = read_input(file, str)
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line]
    # Standard input has no name to tell by, so a JSON object on every line makes it a batch.
    all_objects = all(line.startswith("{") and line.endswith("}") for _, line in lines)
    if is_batch(file) or (file == "-" and len(lines) > 1 and all_objects):
        return [replace(asked, text=line, line=number) for number, line in lines]
    return [replace(asked, text=text)]


def print_record(record: dict[str, object], as_json: bool, *, spaced: bool) -> None:
    """A worker's record holds both forms of its answer: the values, and a `report` to read."""
    report = record.pop("report")
    if as_json:
        print_json(record)
    else:
        print(report, end="\n\n" if spaced else "\n")
