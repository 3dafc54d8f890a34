"""Marking a local search on 5x5 mazes by what it returns, within a counted budget of evaluations.

Each maze that it returns is solved here, and must be as deep as any that it evaluated. Their mean
depth must then lie within bounds, which tell one method from another: too deep is as wrong as too
shallow. `scripts/maze_bounds.py` finds the bounds from runs of gofai's own methods, and leaves a
right method a chance of 1 in 50,000 to miss each of the seven ranges.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean
from typing import Any

from gofai import optimize
from gofai.course.grading.runs.process import Run
from gofai.errors import excerpt
from gofai.maze import Board, Maze, solve
from gofai.maze.landscape import MazeLandscape

SIDE = 5
MAZES = MazeLandscape(Board(SIDE, SIDE))


@dataclass(frozen=True)
class Setting:
    parameters: tuple[float, ...]
    runs: int
    low: float
    high: float


@dataclass(frozen=True)
class Search:
    name: str
    function: str
    method: Callable[..., optimize.Method]
    settings: tuple[Setting, ...]

    def runs(self, seed: int) -> list[tuple[list[Any], int]]:
        """The arguments and the budget of each run: a maze a step, and two for each start."""
        rng, found = Random(seed), []
        for setting in self.settings:
            method = self.method(*setting.parameters)
            for _ in range(setting.runs):
                first = SIDE if self.function == "restarts" else MAZES.random_state(rng).grid
                found.append(
                    ([first, *setting.parameters], (method.iterations + 2) * method.descents)
                )
        return found

    def verdict(self, searched: Run) -> tuple[bool, str]:
        """Whether it passes, and why."""
        results, figures = iter(searched.all("search")), []
        for setting in self.settings:
            first = SIDE if self.function == "restarts" else "maze"
            call = f"{self.function}({first}, {', '.join(map(str, setting.parameters))})"
            depths = []
            for _ in range(setting.runs):
                depth = depth_of(next(results, {}), self.method(*setting.parameters).descents)
                if isinstance(depth, str):
                    return False, f"{call} {depth}"
                depths.append(depth)
            mean = fmean(depths)
            figures.append(f"{call} gives a mean depth of {mean:.1f} in {setting.runs} runs")
            if not setting.low <= mean <= setting.high:
                bounds = f"{setting.low:.1f} to {setting.high:.1f}"
                return False, f"{figures[-1]}, where the method gives {bounds}"
        return True, "; ".join(figures)


SEARCHES = [
    Search("hill descent", "descend", optimize.descent, (Setting((200,), 40, 10.7, 13.6),)),
    Search(
        "random restarts",
        "restarts",
        optimize.restarts,
        (Setting((15, 12), 25, 7.4, 10.0), Setting((100, 3), 15, 9.5, 13.5)),
    ),
    Search(
        "uphill steps",
        "uphill",
        optimize.uphill_steps,
        (Setting((200, 0.002), 25, 10.2, 13.8), Setting((200, 0.5), 25, 7.1, 9.7)),
    ),
    Search(
        "annealing",
        "anneal",
        optimize.annealing,
        (Setting((300, 50, 0.9), 25, 11.5, 15.0), Setting((300, 50, 0.9999), 25, 7.2, 9.6)),
    ),
]


def depth_of(result: dict[str, Any], descents: int) -> int | str:
    """The depth of a returned maze, 0 if it is unsolvable, or else what is wrong with it."""
    grid: Any = result.get("maze")
    least = result.get("least")
    if not is_legal(grid):
        return f"returns {excerpt(grid, 100)}, not a {SIDE}x{SIDE} maze with legal jumps"
    if not isinstance(least, int):
        return "never calls energy()"
    if result["starts"] < descents:
        return f"begins from {result['starts']} fresh mazes, not {descents}"
    depth, best = (
        solve(Maze(MAZES.board, tuple(map(tuple, grid)), (0, 0), (4, 4))).moves or 0,
        max(0, -least),
    )
    if depth != best:
        return f"returns a maze of depth {depth}, but the best that it evaluated has depth {best}"
    return depth


def is_legal(grid: Any) -> bool:
    def is_row(row: Any) -> bool:
        return isinstance(row, Sequence) and [type(jump) for jump in row] == [int] * SIDE

    if not (isinstance(grid, list) and len(grid) == SIDE and all(map(is_row, grid))):
        return False
    *cells, _ = MAZES.board.cells
    return grid[-1][-1] == 0 and all(1 <= grid[r][c] <= MAZES.longest[r, c] for r, c in cells)
