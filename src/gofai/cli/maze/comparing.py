"""`gofai maze compare`."""

from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from gofai.batch import run_batch, seeds
from gofai.cli.maze.options import (
    Decay,
    Descents,
    Length,
    NoUTurn,
    ObjectiveName,
    Queen,
    Size,
    Temperature,
    Tiling,
    Torus,
    Uphill,
    objective_named,
    settings,
    sized,
    use_kernels,
    varied,
)
from gofai.cli.options import Csv, Jobs, Json, OptionalTimeLimit, Plot, Results, Scheduler, Seed
from gofai.cli.terminal import notice, print_json, print_table, tracked
from gofai.drawing import picture_format, save_figure
from gofai.files import check_writable, csv_text, write_file
from gofai.maze import Board
from gofai.maze.comparing import Curve, checkpoints, plot, trial
from gofai.maze.text import variant_name
from gofai.optimize import Method, annealing, descent, restarts, uphill_steps
from gofai.plugins import blaming_plugins
from gofai.stopping import checkpoint, within


def run_trial(
    board: Board, objective: str, length: int | None, item: tuple[Method, int]
) -> dict[str, Any]:
    use_kernels()
    with blaming_plugins(objective):
        return {"energies": trial(board, *item, objective=objective_named(objective, length))}


def compare(
    size: Size = "5",
    objective: ObjectiveName = "length",
    length: Length = None,
    iterations: Annotated[
        int,
        typer.Option(
            "--iterations", metavar="N", min=1, max=10**12, help="Each method's whole budget."
        ),
    ] = 10_000,
    descents: Descents = None,
    uphill: Uphill = None,
    temperature: Temperature = None,
    decay: Decay = None,
    trials: Annotated[
        int, typer.Option("--trials", metavar="N", min=2, max=10**5, help="Runs of each method.")
    ] = 100,
    tiling: Tiling = None,
    torus: Torus = False,
    queen: Queen = False,
    no_u_turn: NoUTurn = False,
    plot_file: Plot = None,
    csv: Csv = None,
    seed: Seed = 0,
    time_limit: OptionalTimeLimit = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    results: Results = None,
    as_json: Json = False,
) -> None:
    """Give each method the same iterations, and compare the energies that they reach.

    The time limit is for the whole comparison. It, or Ctrl-C, leaves the trials that are finished.
    """
    board = varied(sized(size), tiling, torus, queen, no_u_turn)
    objective_named(objective, length)
    for path in plot_file, csv:
        check_writable(path)
    if plot_file:
        picture_format(plot_file)
    methods = contestants(
        iterations, settings(descents=descents, uphill=uphill, temperature=temperature, decay=decay)
    )
    items = [(method, each) for each in seeds(seed, trials) for method in methods.values()]
    batch = run_batch(
        partial(run_trial, board, objective, length),
        items,
        jobs=jobs,
        scheduler=scheduler,
        results=results,
    )
    runs: list[list[float]] = []
    stop: BaseException | None = None
    try:
        with within(time_limit):
            for record in tracked(batch, "Comparing", len(items)):
                runs.append(record["energies"])
                checkpoint()
    except (TimeoutError, KeyboardInterrupt) as error:
        stop = error
    finished = len(runs) // len(methods)
    if finished >= 2:  # A standard error takes two.
        curves = curves_of(methods, runs[: finished * len(methods)])
        title = f"{variant_name(board)}, objective {objective}: {finished:,} trials of each method"
        show(curves, title, as_json)
        save(curves, title, plot_file, csv)
    if finished < trials:
        cause = "the time limit" if isinstance(stop, TimeoutError) else "Ctrl-C"
        lack = " A comparison takes two." if finished < 2 else ""
        notice(f"Stopped by {cause} after {finished:,} of {trials:,} trials of each method.{lack}")
    if isinstance(stop, KeyboardInterrupt):
        raise stop


def curves_of(methods: dict[str, Method], runs: list[list[float]]) -> dict[str, Curve]:
    """The methods take turns, so that a comparison that is cut short is still fair."""
    return {
        name: Curve(checkpoints(method), runs[turn :: len(methods)])
        for turn, (name, method) in enumerate(methods.items())
    }


def save(curves: dict[str, Curve], title: str, plot_file: Path | None, csv: Path | None) -> None:
    if plot_file:
        save_figure(plot(curves, title), plot_file)
    if csv:
        rows = [
            [name, *point]
            for name, c in curves.items()
            for point in zip(c.iterations, c.means, c.errors, strict=True)
        ]
        write_file(csv, csv_text(["method", "iterations", "mean energy", "standard error"], rows))


def contestants(iterations: int, given: dict[str, Any]) -> dict[str, Method]:
    descents = min(given["descents"], iterations)
    each, uphill, temperature, decay = (
        iterations // descents,
        given["uphill"],
        given["temperature"],
        given["decay"],
    )
    return {
        "descent": descent(iterations),
        f"restarts, {descents:,} x {each:,}": restarts(each, descents),
        f"uphill, p = {uphill:g}": uphill_steps(iterations, uphill),
        f"anneal, T = {temperature:g}, decay {decay}": annealing(iterations, temperature, decay),
    }


def show(curves: dict[str, Curve], title: str, as_json: bool) -> None:
    if as_json:
        for name, curve in curves.items():
            print_json(
                {
                    "method": name,
                    "iterations": curve.iterations,
                    "means": curve.means,
                    "errors": curve.errors,
                    "lowest": curve.lowest,
                }
            )
        return
    print(title, end="\n\n")
    rows = [
        [
            name,
            curve.iterations[-1],
            f"{curve.means[-1]:.2f}",
            f"{curve.errors[-1]:.2f}",
            f"{curve.lowest:g}",
        ]
        for name, curve in curves.items()
    ]
    print_table(["Method", "Iterations", "Mean energy", "Std. error", "Lowest"], rows)
