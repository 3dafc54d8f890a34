"""The options of `gofai grade`."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from gofai.cli.options import output, positive_seconds
from gofai.cli.terminal import read_problems
from gofai.errors import InputError, blaming
from gofai.wumpus import Cave, parse_cave


class Rules(StrEnum):
    COURSE = "course"
    ROCKS = "rocks"


Paths = Annotated[
    list[Path] | None,
    typer.Argument(
        metavar="SUBMISSION",
        help="A file, a folder or a .zip, of one student or a class. Without it, an example.",
    ),
]
Single = Annotated[
    bool, typer.Option("--single", help="Take each SUBMISSION as one student's, whatever it holds.")
]
Roster = Annotated[
    Path | None,
    typer.Option("--roster", metavar="FILE", help="The class list, so that everybody has a row."),
]
Count = Annotated[
    int, typer.Option("--count", "--games", metavar="K", min=1, max=200, help="How many caves.")
]
Size = Annotated[int, typer.Option("--size", metavar="N", min=3, max=9, help="The caves' side.")]
Caves = Annotated[
    Path | None, typer.Option("--caves", metavar="FILE", help="Use these caves, not seeded ones.")
]
Seconds = Annotated[
    float,
    typer.Option(
        "--time-limit",
        metavar="SECONDS",
        max=3600,
        callback=positive_seconds,
        help="Processor time for each run.",
    ),
]
Memory = Annotated[
    int,
    typer.Option("--memory-limit", metavar="MB", min=256, max=2**20, help="Memory for each run."),
]
Points = Annotated[
    int | None,
    typer.Option("--points", metavar="N", min=1, max=10**6, help="Scale grades to this total."),
]
Gradescope = Annotated[
    Path | None,
    output("--gradescope", help="Save one submission's results.json."),
]
Reports = Annotated[
    Path | None,
    output(
        "--reports", metavar="DIR", help="Save each student's feedback, results.json and traces."
    ),
]


def refuse_both(option: str, given: Path | None, *, seeded: bool) -> None:
    """One who gives a secret seed must not grade on the practice problems unawares."""
    if given and seeded:
        raise InputError(f"{option} gives the problems: leave out the options that draw new ones")


def read_caves(file: Path | None, check: Callable[[Sequence[Cave]], None]) -> list[Cave]:
    if file is None:
        return []
    caves = read_problems(file, parse_cave)
    with blaming(file):
        check(caves)
    return caves
