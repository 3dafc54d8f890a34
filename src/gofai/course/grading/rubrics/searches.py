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
from gofai.course.grading.runs.failures import WrongAnswer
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
            budget = (method.iterations + 2) * method.descents
            for _ in range(setting.runs):
                first = SIDE if self.function == "restarts" else MAZES.random_state(rng).grid
                found.append(([first, *setting.parameters], budget))
        return found

    def judge(self, searched: Run) -> str:
        results, figures = iter(searched.all("search")), []
        for setting in self.settings:
            first = SIDE if self.function == "restarts" else "maze"
            call = f"{self.function}({first}, {', '.join(map(str, setting.parameters))})"
            descents = self.method(*setting.parameters).descents
            mean = fmean(depth_of(next(results, {}), call, descents) for _ in range(setting.runs))
            figures.append(f"{call} gives a mean depth of {mean:.1f} in {setting.runs} runs")
            if not setting.low <= mean <= setting.high:
                bounds = f"{setting.low:.1f} to {setting.high:.1f}"
                raise WrongAnswer(f"{figures[-1]}, where the method gives {bounds}")
        return "; ".join(figures)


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


def depth_of(result: dict[str, Any], call: str, descents: int) -> int:
    """The depth of the maze that a run returned, or 0 if it is unsolvable."""
    grid: Any = result.get("maze")
    if not is_legal(grid):
        wanted = f"a {SIDE}x{SIDE} maze with legal jumps"
        raise WrongAnswer(f"{call} returns {excerpt(grid, 100)}, not {wanted}")
    if result["least"] is None:
        raise WrongAnswer(f"{call} never calls energy()")
    if result["starts"] < descents:
        raise WrongAnswer(f"{call} begins from {result['starts']} fresh mazes, not {descents}")
    maze = Maze(MAZES.board, tuple(map(tuple, grid)), (0, 0), (SIDE - 1, SIDE - 1))
    if (depth := solve(maze).moves or 0) != (best := max(0, -result["least"])):
        cause = f"returns a maze of depth {depth}, but the best that it evaluated has depth {best}"
        raise WrongAnswer(f"{call} {cause}")
    return depth


def is_legal(grid: Any) -> bool:
    def is_row(row: Any) -> bool:
        return isinstance(row, Sequence) and [type(jump) for jump in row] == [int] * SIDE

    if not (isinstance(grid, list) and len(grid) == SIDE and all(map(is_row, grid))):
        return False
    *cells, _ = MAZES.board.cells
    return grid[-1][-1] == 0 and all(1 <= grid[r][c] <= MAZES.longest[r, c] for r, c in cells)
