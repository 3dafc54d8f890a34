"""Marking a local search on 5x5 mazes: first its step, and then the mazes that it returns.

The step is observed under fake energies, where a correct search keeps every step. With the true
energy, each maze returned must be as deep as any that was evaluated, and the mean depth must lie
within bounds that tell one method from another: too deep is as wrong as too shallow.
`scripts/maze_bounds.py` finds the bounds from runs of gofai's own methods, and leaves a right
method a chance of 1 in 50,000 to miss each of the seven ranges.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain, pairwise
from operator import contains, ne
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
LEGAL_JUMPS = [*(range(1, MAZES.longest[cell] + 1) for cell in MAZES.board.cells[:-1]), [0]]
STEPS, TIED_STEPS = 1500, 300  # Of the walks in which each new maze is better, and is no worse.
# The least share of them that must reach a new maze. A right step does so 98 times in 100, and one
# that may draw the cell's old number 71 times.
NEW_SHARE = 0.87


@dataclass(frozen=True)
class Setting:
    """Parameters of a method, and the bounds on its mean depth over so many runs."""

    parameters: tuple[float, ...]
    runs: int
    low: float
    high: float


@dataclass(frozen=True)
class Search:
    """One of the assignment's local searches: the student's `function`, and gofai's `method`."""

    name: str
    function: str
    method: Callable[..., optimize.Method]
    walk: tuple[float, ...]  # The parameters with which its step is watched.
    settings: tuple[Setting, ...]

    def trial(self, seed: int) -> dict[str, Any]:
        """Return the arguments of the trial that runs this search of the student's.

        Each run may evaluate one maze for each step, and two more for each start.
        """
        rng = Random(seed)

        def call(parameters: tuple[float, ...]) -> tuple[list[Any], int]:
            """Return the arguments of one search, and the number of mazes that it may evaluate."""
            method = self.method(*parameters)
            first = SIDE if self.function == "restarts" else MAZES.random_state(rng).grid
            return [first, *parameters], (method.iterations + 2) * method.descents

        runs = [call(setting.parameters) for setting in self.settings for _ in range(setting.runs)]
        walks = {"falling": call(self.walk), "tied": call((TIED_STEPS, *self.walk[1:]))}
        return {"name": self.function, "runs": runs, **walks, "seed": seed + 1}

    def call_text(self, parameters: tuple[float, ...]) -> str:
        """Write a call of the student's function with these parameters, for a message."""
        first = SIDE if self.function == "restarts" else "maze"
        return f"{self.function}({first}, {', '.join(map(str, parameters))})"

    def judge(self, searched: Run) -> str:
        """Check the student's search step, and that each setting's mean depth is within bounds."""
        falling, tied = searched.answer("falling"), searched.last("tied")
        check_step(self.call_text(self.walk), falling, tied)
        results, figures = iter(searched.all("search")), []
        for setting in self.settings:
            call = self.call_text(setting.parameters)
            descents = self.method(*setting.parameters).descents
            mean = fmean(depth_of(next(results, {}), call, descents) for _ in range(setting.runs))
            figures.append(f"{call} gives a mean depth of {mean:.1f} in {setting.runs} runs")
            if not setting.low <= mean <= setting.high:
                bounds = f"{setting.low:.1f} to {setting.high:.1f}"
                raise WrongAnswer(f"{figures[-1]}, where the method gives {bounds}")
        return "; ".join(figures)


SEARCHES = [
    Search(
        "hill descent", "descend", optimize.descent, (STEPS,), (Setting((200,), 40, 10.7, 13.6),)
    ),
    Search(
        "random restarts",
        "restarts",
        optimize.restarts,
        (STEPS, 1),
        (Setting((15, 12), 25, 7.4, 10.0), Setting((100, 3), 15, 9.5, 13.5)),
    ),
    Search(
        "uphill steps",
        "uphill",
        optimize.uphill_steps,
        (STEPS, 0.002),
        (Setting((200, 0.002), 25, 10.2, 13.8), Setting((200, 0.5), 25, 7.1, 9.7)),
    ),
    Search(
        "annealing",
        "anneal",
        optimize.annealing,
        (STEPS, 50, 0.9999),
        (Setting((300, 50, 0.9), 25, 11.5, 15.0), Setting((300, 50, 0.9999), 25, 7.2, 9.6)),
    ),
]


def check_step(call: str, falling: list[Any], tied: int) -> None:
    """Require that a student's local search changes one cell legally, and accepts gains and ties.

    `falling` has the mazes tried in the first, and `tied` counts those of the second.
    """
    if not falling:
        raise WrongAnswer(f"{call} never calls energy()")
    if illegal := [grid for grid in falling if not is_legal(grid)]:
        raise WrongAnswer(f"{call} makes {excerpt(illegal[0], 100)}, which lacks legal jumps")
    if len(falling) < NEW_SHARE * STEPS:
        redraws = len(falling) > 0.6 * STEPS
        hint = "a step may not draw the cell's old number" if redraws else "each step makes one"
        raise WrongAnswer(f"{call} tries only {len(falling):,} new mazes: {hint}")
    for (r, c), legal in zip(MAZES.board.cells, LEGAL_JUMPS, strict=True):
        if unused := set(legal) - {grid[r][c] for grid in falling}:
            raise WrongAnswer(f"{call} never gives the cell {(r, c)} the number {min(unused)}")
    changed = [sum(map(ne, chain(*a), chain(*b))) for a, b in pairwise(falling)]
    if changed.count(1) < NEW_SHARE * len(changed):
        raise WrongAnswer(f"{call} does not go on from a better maze by changing one cell")
    if tied < NEW_SHARE * TIED_STEPS:
        raise WrongAnswer(f"{call} does not keep a step that leaves the energy the same")


def depth_of(result: dict[str, Any], call: str, descents: int) -> int:
    """Check the maze that a run returned, and give its depth, or 0 if it is unsolvable."""
    grid: Any = result.get("maze")
    if not is_legal(grid):
        wanted = f"a {SIDE}x{SIDE} maze with legal jumps"
        raise WrongAnswer(f"{call} returns {excerpt(grid, 100)}, not {wanted}")
    if result["starts"] < descents:
        raise WrongAnswer(f"{call} begins from {result['starts']} fresh mazes, not {descents}")
    maze = Maze(MAZES.board, tuple(map(tuple, grid)), (0, 0), (SIDE - 1, SIDE - 1))
    if (depth := solve(maze).moves or 0) != (best := max(0, -(result["least"] or 0))):
        cause = f"returns a maze of depth {depth}, but the best that it evaluated has depth {best}"
        raise WrongAnswer(f"{call} {cause}")
    return depth


def is_legal(grid: Any) -> bool:
    """Tell whether a value is a square grid of the right size, with a legal jump in each cell."""
    if not (isinstance(grid, list) and [type(row) for row in grid] == [list] * SIDE):
        return False
    jumps = list(chain(*grid))
    is_square = set(map(len, grid)) == {SIDE} and set(map(type, jumps)) == {int}
    return is_square and all(map(contains, LEGAL_JUMPS, jumps))
