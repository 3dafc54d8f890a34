"""The options of `gofai grade`."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from gofai.cli.options import output, positive_seconds
from gofai.cli.terminal import read_problems
from gofai.errors import InputError, blaming
from gofai.wumpus import Cave, parse_cave


class Rules(StrEnum):
    """The rule sets of the Wumpus World that an agent can be graded under."""

    COURSE = "course"
    ROCKS = "rocks"


def parse_due(text: str) -> datetime:
    """Read a time in ISO 8601. A date alone stands for the end of that day."""
    try:
        due = datetime.fromisoformat(text)
    except ValueError:
        raise typer.BadParameter("write it as 2026-03-04, or 2026-03-04T23:59-05:00") from None
    return due if len(text) > len("2026-03-04") else due.replace(hour=23, minute=59)


def parse_percent(text: object) -> float:
    with suppress(ValueError):
        if 0 <= (percent := float(str(text).removesuffix("%"))) <= 100:
            return percent
    raise typer.BadParameter("it must be a number from 0 to 100")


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
People = Annotated[
    Path | None,
    typer.Option(
        "--people", metavar="FILE", help="The table of whose files are whose. Written if it is new."
    ),
]
Gradebook = Annotated[
    Path | None, output("--gradebook", help="Save the roster again, with the scores in --column.")
]
Column = Annotated[
    str | None, typer.Option("--column", metavar="NAME", help="How that column's name begins.")
]
Due = Annotated[
    datetime | None,
    typer.Option(
        "--due", metavar="TIME", parser=parse_due, help="The deadline, such as 2026-03-04T23:59."
    ),
]
LatePenalty = Annotated[
    float,
    typer.Option(
        "--late-penalty",
        metavar="PERCENT",
        parser=parse_percent,
        help="The part of the score that each day late costs.",
    ),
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
    Path | None, output("--gradescope", help="Save one submission's results.json.")
]
Reports = Annotated[
    Path | None,
    output(
        "--reports", metavar="DIR", help="Save each student's feedback, results.json and traces."
    ),
]


def refuse_both(option: str, given: Path | None, *, seeded: bool) -> None:
    """Refuse a seed beside a file of problems, where it would have no effect."""
    if given and seeded:
        raise InputError(f"{option} gives the problems: leave out the options that draw new ones")


def read_caves(file: Path | None, check: Callable[[Sequence[Cave]], None]) -> list[Cave]:
    """Read a file's caves and pass them to `check`. With no file, return []."""
    if file is None:
        return []
    caves = read_problems(file, parse_cave)
    with blaming(file):
        check(caves)
    return caves
