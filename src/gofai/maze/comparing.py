"""Compare the local search methods on one budget of iterations, as the assignment does."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle
from statistics import fmean, stdev
from typing import TYPE_CHECKING

from gofai.batch import seed_at
from gofai.drawing.exporting import new_plot
from gofai.drawing.markup import SERIES
from gofai.files import csv_text
from gofai.maze.board import Board
from gofai.maze.generator import generating
from gofai.maze.maze import UNSOLVABLE
from gofai.maze.methods import on_budget
from gofai.maze.objectives import Objective, length_energy
from gofai.optimize import Method

if TYPE_CHECKING:
    from matplotlib.figure import Figure

POINTS = 100  # On each curve.


def compared_methods(iterations: int, **settings: float | None) -> dict[str, Method]:
    """Return the four methods on one budget, each under a label that gives its settings."""
    names = "descent", "restarts", "uphill", "anneal"
    descent, restarts, uphill, anneal = (on_budget(name, iterations, **settings) for name in names)
    return {
        "descent": descent,
        f"restarts, {restarts.descents:,} x {restarts.iterations:,}": restarts,
        f"uphill, p = {uphill.uphill:g}": uphill,
        f"anneal, T = {anneal.temperature:g}, decay {anneal.decay}": anneal,
    }


def trial_at(methods: Sequence[Method], seed: int, index: int) -> tuple[Method, int]:
    """Return a trial's method and seed. Methods take turns, so that a run may stop early."""
    return methods[index % len(methods)], seed_at(seed, index // len(methods))


def spacing(method: Method) -> int:
    """Return the iterations between two points of a curve."""
    return max(1, method.iterations * method.descents // POINTS)


def checkpoints_of(method: Method) -> list[int]:
    """Return the iterations at which a curve has its points."""
    total = method.iterations * method.descents
    return [*range(0, total, spacing(method))[1:], total]


def trial(
    board: Board, method: Method, seed: int, *, objective: Objective = length_energy
) -> list[float]:
    """Run a method once. Return its lowest energy at each checkpoint, with 0 for no solution."""
    checkpoints, every = checkpoints_of(method), spacing(method)
    lowest: list[float] = []
    for now in generating(board, objective=objective, method=method, seed=seed, every=every):
        is_unsolved = objective is length_energy and now.best_energy == UNSOLVABLE
        while len(lowest) < len(checkpoints) and checkpoints[len(lowest)] <= now.iterations:
            lowest.append(0 if is_unsolved else now.best_energy)
    return lowest


@dataclass(frozen=True)
class Curve:
    """The trials of one method: each trial's lowest energy after each number of iterations."""

    iterations: Sequence[int]
    trials: Sequence[Sequence[float]]

    @property
    def means(self) -> list[float]:
        """The mean energy over the trials, at each checkpoint."""
        return [fmean(energies) for energies in zip(*self.trials, strict=True)]

    @property
    def errors(self) -> list[float]:
        """The standard error of each mean. This needs at least two trials."""
        return [stdev(at) / len(at) ** 0.5 for at in zip(*self.trials, strict=True)]

    @property
    def lowest(self) -> float:
        """The lowest final energy of any trial."""
        return min(energies[-1] for energies in self.trials)


def curves_of(methods: Mapping[str, Method], runs: Sequence[Sequence[float]]) -> dict[str, Curve]:
    """Make each method's curve, from the rounds of trials that all methods have finished."""
    whole = runs[: len(runs) - len(runs) % len(methods)]
    return {
        name: Curve(checkpoints_of(method), whole[place :: len(methods)])
        for place, (name, method) in enumerate(methods.items())
    }


def curves_csv(curves: Mapping[str, Curve]) -> str:
    rows = [
        [name, *point]
        for name, curve in curves.items()
        for point in zip(curve.iterations, curve.means, curve.errors, strict=True)
    ]
    return csv_text(["method", "iterations", "mean energy", "standard error"], rows)


def plot(curves: Mapping[str, Curve], title: str) -> Figure:
    """Plot each method's mean lowest energy so far, with a band for the standard error."""
    figure = new_plot()
    axes = figure.subplots()
    for (name, curve), colour, style in zip(curves.items(), SERIES, cycle(["-", "--", "-.", ":"])):
        means, errors = curve.means, curve.errors
        axes.plot(curve.iterations, means, style, color=colour, label=name, linewidth=2)
        low, high = ([m + sign * e for m, e in zip(means, errors, strict=True)] for sign in (-1, 1))
        axes.fill_between(curve.iterations, low, high, color=colour, alpha=0.15, linewidth=0)
    axes.set(
        xlabel="Iterations", ylabel="Lowest energy so far (mean ± standard error)", title=title
    )
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)
    axes.legend(frameon=False)
    return figure
