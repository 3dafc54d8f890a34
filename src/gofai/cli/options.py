"""Options that mean the same in every command, alone and in groups.

A group is a NamedTuple of options, which a command takes as one parameter. That parameter's default
gives the options' defaults: `limits: Limits = Limits(time_limit=5)`.
"""

import inspect
import math
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, NamedTuple, get_type_hints

import typer

from gofai.cli.outputs import declare
from gofai.drawing.exporting import picture_format


def positive_seconds(seconds: float | None) -> float | None:
    """Return an option's seconds, or refuse them unless they are positive and finite."""
    if seconds is not None and not 0 < seconds < math.inf:
        raise typer.BadParameter("it must be a positive number of seconds")
    return seconds


def output(*flags: str, help: str, metavar: str = "FILE") -> Any:
    """Make an option that names a file, or a DIR, to write. It is tested before the work."""
    return typer.Option(*flags, metavar=metavar, help=help, callback=declare)


def declare_figure(context: typer.Context, parameter: typer.CallbackParam, value: Any) -> Any:
    """Record a figure as an output, and refuse a name that is not .svg, .png or .pdf."""
    if value is not None:
        picture_format(value)
    return declare(context, parameter, value)


def figure_output(what: str, *flags: str) -> Any:
    """Make an option, by default -o, that names a figure to write. It is tested before the work."""
    flags, words = flags or ("--output", "-o"), f"Draw {what}: .svg, .png or .pdf."
    return typer.Option(*flags, metavar="FILE", help=words, callback=declare_figure)


TIME_LIMIT = typer.Option(
    "--time-limit", metavar="SECONDS", callback=positive_seconds, help="Stop after this long."
)
SEED = typer.Option("--seed", metavar="N", min=0, help="Make the random choices repeatable.")

Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
TimeLimit = Annotated[float, TIME_LIMIT]
OptionalTimeLimit = Annotated[float | None, TIME_LIMIT]
Seed = Annotated[int, SEED]
OptionalSeed = Annotated[int | None, SEED]
Plot = Annotated[Path | None, figure_output("a plot", "--plot")]
Csv = Annotated[Path | None, output("--csv", help="Save the table as CSV.")]

Jobs = Annotated[
    int, typer.Option("--jobs", metavar="N", min=1, max=256, help="Use this many processes.")
]
Scheduler = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Use this Dask cluster.")
]
Results = Annotated[
    Path | None, output("--results", help="Keep results in this JSON Lines file; resume from it.")
]


class BatchOptions(NamedTuple):
    """The options of a batch, for `run_batch(work, items, **batch._asdict())`."""

    jobs: Jobs = 1
    scheduler: Scheduler = None
    results: Results = None


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Wrap a command so that Typer sees the options of each group as parameters of their own."""
    parameters = inspect.signature(command, eval_str=True).parameters
    groups = {name: p.default for name, p in parameters.items() if hasattr(p.default, "_fields")}
    flat: list[inspect.Parameter] = []
    for name, parameter in parameters.items():
        if name in groups:
            hints = get_type_hints(type(groups[name]), include_extras=True)
            for field, default in groups[name]._asdict().items():
                flat.append(parameter.replace(name=field, default=default, annotation=hints[field]))
        else:
            flat.append(parameter)

    @wraps(command)
    def call(**given: Any) -> None:
        packed = {
            name: group._make(map(given.pop, group._fields)) for name, group in groups.items()
        }
        command(**given, **packed)

    call.__signature__ = inspect.Signature(flat)  # type: ignore[attr-defined]
    call.__annotations__ = {parameter.name: parameter.annotation for parameter in flat}
    return call
