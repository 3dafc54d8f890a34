"""`gofai maze compare`."""

from functools import partial
from typing import Annotated, Any

import typer

from gofai.batch import Series, run_batch, stable_name
from gofai.cli.batches import UntilStopped
from gofai.cli.maze.options import Length, ObjectiveName, Settings, Size, Variant, announce_kernels
from gofai.cli.options import BatchOptions, Csv, Json, OptionalTimeLimit, Plot, Seed
from gofai.cli.terminal import notice, print_json, print_table, tracked
from gofai.drawing.exporting import plot_bytes
from gofai.maze import Board
from gofai.maze.comparing import (
    Curve,
    compared_methods,
    curves_csv,
    curves_of,
    plot,
    trial,
    trial_at,
)
from gofai.maze.objectives import objective_named
from gofai.maze.text import variant_name
from gofai.optimize import Method
from gofai.plugins import blaming_plugins


@stable_name("run_trial")
def run_trial(
    board: Board, objective: str, length: int | None, item: tuple[Method, int]
) -> dict[str, Any]:
    """Run one local search method from one seed, and return a record of its energies."""
    announce_kernels()
    with blaming_plugins(objective):
        return {"energies": trial(board, *item, objective=objective_named(objective, length))}


def compare(
    size: Size = "5",
    objective: ObjectiveName = "length",
    length: Length = None,
    iterations: Annotated[
        int, typer.Option(metavar="N", min=1, max=10**12, help="Each method's whole budget.")
    ] = 10_000,
    settings: Settings = Settings(),
    trials: Annotated[
        int, typer.Option(metavar="N", min=2, max=10**5, help="Runs of each method.")
    ] = 100,
    variant: Variant = Variant(),
    plot_file: Plot = None,
    csv: Csv = None,
    seed: Seed = 0,
    time_limit: OptionalTimeLimit = None,
    batch: BatchOptions = BatchOptions(),
    as_json: Json = False,
) -> None:
    """Give each method the same iterations, and compare the energies that they reach.

    The time limit is for the whole comparison. It, or Ctrl-C, leaves the trials that are finished.
    """
    board = variant.board(size)
    objective_named(objective, length)
    methods = compared_methods(iterations, **settings._asdict())
    items = Series(partial(trial_at, list(methods.values()), seed), trials * len(methods))
    work = partial(run_trial, board, objective, length)
    runs = run_batch(work, items, **batch._asdict())
    with UntilStopped(tracked(runs, "Comparing", len(items)), time_limit) as records:
        energies = [record["energies"] for record in records]
        finished = len(energies) // len(methods)
        if finished >= 2:  # A standard error takes two.
            curves, name = curves_of(methods, energies), variant_name(board)
            title = f"{name}, objective {objective}: {finished:,} trials of each method"
            show(curves, title, as_json)
            if plot_file:
                records.save(plot_file, plot_bytes(plot(curves, title), plot_file))
            if csv:
                records.save(csv, curves_csv(curves))
        if finished < trials:
            cause = "Ctrl-C" if records.interrupted else "the time limit"
            lack = " A comparison takes two." * (finished < 2)
            notice(f"Stopped by {cause} after {finished:,} of {trials:,} trials of each.{lack}")


def show(curves: dict[str, Curve], title: str, as_json: bool) -> None:
    """Print the energies that each method reached, as a table or as JSON."""
    if as_json:
        for name, curve in curves.items():
            figures = ("iterations", "means", "errors", "lowest")
            print_json({"method": name} | {key: getattr(curve, key) for key in figures})
        return
    print(title, end="\n\n")
    rows = [
        [name, c.iterations[-1], f"{c.means[-1]:.2f}", f"{c.errors[-1]:.2f}", f"{c.lowest:g}"]
        for name, c in curves.items()
    ]
    print_table(["Method", "Iterations", "Mean energy", "Std. error", "Lowest"], rows)
