"""Options that mean the same in every command."""

import math
from pathlib import Path
from typing import Annotated, Any

import typer

from gofai.cli.outputs import declare


def positive_seconds(seconds: float | None) -> float | None:
    if seconds is not None and not 0 < seconds < math.inf:
        raise typer.BadParameter("it must be a positive number of seconds")
    return seconds


def output(*flags: str, help: str, metavar: str = "FILE") -> Any:
    """An option that names a file, or a DIR, to write. It is tested before the work begins."""
    return typer.Option(*flags, metavar=metavar, help=help, callback=declare)


TIME_LIMIT = typer.Option(
    "--time-limit", metavar="SECONDS", callback=positive_seconds, help="Stop after this long."
)
SEED = typer.Option("--seed", metavar="N", min=0, help="Make the random choices repeatable.")

Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
TimeLimit = Annotated[float, TIME_LIMIT]
OptionalTimeLimit = Annotated[float | None, TIME_LIMIT]
Seed = Annotated[int, SEED]
OptionalSeed = Annotated[int | None, SEED]
Plot = Annotated[Path | None, output("--plot", help="Save a plot: .svg, .png or .pdf.")]
Csv = Annotated[Path | None, output("--csv", help="Save the table as CSV.")]

# The three options of a batch of work.
Jobs = Annotated[
    int, typer.Option("--jobs", metavar="N", min=1, max=256, help="Use this many processes.")
]
Scheduler = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Use this Dask cluster.")
]
Results = Annotated[
    Path | None, output("--results", help="Keep results in this JSON Lines file; resume from it.")
]
