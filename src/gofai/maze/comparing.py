"""The assignment's study: how the methods fare on one budget of iterations."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle
from statistics import fmean, stdev
from typing import TYPE_CHECKING

from gofai.drawing import SERIES, new_figure
from gofai.maze.board import Board
from gofai.maze.generator import generating
from gofai.maze.objectives import Objective, length_energy
from gofai.maze.solving import UNSOLVABLE
from gofai.optimize import Method
from gofai.stopping import checkpoint

if TYPE_CHECKING:
    from matplotlib.figure import Figure

POINTS = 100  # On each curve.


def spacing(method: Method) -> int:
    return max(1, method.iterations * method.descents // POINTS)


def checkpoints(method: Method) -> list[int]:
    total = method.iterations * method.descents
    return [*range(0, total, spacing(method))[1:], total]


def trial(
    board: Board, method: Method, seed: int, *, objective: Objective = length_energy
) -> list[float]:
    """One run's lowest energy so far at each checkpoint. Having no solution counts as length 0."""
    marks = checkpoints(method)
    lowest: list[float] = []
    for now in generating(
        board, objective=objective, method=method, seed=seed, every=spacing(method)
    ):
        checkpoint()
        while len(lowest) < len(marks) and marks[len(lowest)] <= now.iterations:
            lowest.append(
                0
                if objective is length_energy and now.best_energy == UNSOLVABLE
                else now.best_energy
            )
    return lowest


@dataclass(frozen=True)
class Curve:
    """The trials of one method."""

    iterations: Sequence[int]
    trials: Sequence[Sequence[float]]

    @property
    def means(self) -> list[float]:
        return [fmean(energies) for energies in zip(*self.trials, strict=True)]

    @property
    def errors(self) -> list[float]:
        """The standard error of each mean. It takes two trials."""
        return [stdev(at) / len(at) ** 0.5 for at in zip(*self.trials, strict=True)]

    @property
    def lowest(self) -> float:
        return min(energies[-1] for energies in self.trials)


def plot(curves: Mapping[str, Curve], title: str) -> Figure:
    figure = new_figure()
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
