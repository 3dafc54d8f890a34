"""The mazes on a board as a landscape for `gofai.optimize`. This is what the kernels must equal."""

from dataclasses import dataclass
from functools import cached_property
from random import Random

from gofai.maze.board import Board
from gofai.maze.maze import Maze
from gofai.maze.objectives import Design, Objective, length_energy
from gofai.maze.tilings import Cell

ROAMING = 0.05  # The chance that a step of a design moves the start, and also that for the goal.


def below(count: int, rng: Random) -> int:
    """Draw a whole number from 0 to count - 1, with exactly one call of `random`."""
    return int(rng.random() * count)


@dataclass(frozen=True)
class MazeLandscape:
    """The start is the first cell and the goal the last, unless a design moves them.

    On a board with exits the start is the middle cell, and the exits are the only goals.
    """

    board: Board
    objective: Objective = length_energy

    @cached_property
    def longest(self) -> dict[Cell, int]:
        return {cell: self.board.longest_jump(cell) for cell in self.board.cells}

    @cached_property
    def cells(self) -> list[Cell]:
        """The cells that get numbers, and then the goal."""
        exits = self.board.exits
        return [cell for cell in self.board.cells if cell not in exits] + sorted(exits)[:1]

    def random_state(self, rng: Random) -> Maze:
        *cells, goal = self.cells
        grid = [[0] * self.board.columns for _ in range(self.board.rows)]
        for row, column in cells:
            grid[row][column] = 1 + below(self.longest[row, column], rng)
        start = cells[len(cells) // 2 if self.board.exits else 0]
        return Maze(self.board, tuple(map(tuple, grid)), start, goal)

    def step(self, maze: Maze, rng: Random) -> Maze:
        """Pick any cell but the goal, and give it another of its legal numbers."""
        cells = self.cells
        cell = cells[below(len(cells) - 1, rng)]
        cell = cells[-1] if cell == maze.goal else cell
        if isinstance(self.objective, Design) and cell != maze.start:
            roll = rng.random()
            if roll < ROAMING:
                return maze.with_start(cell)
            if roll < 2 * ROAMING and not self.board.exits:
                return maze.with_goal(cell, vacated=1 + below(self.longest[maze.goal], rng))
        longest = self.longest[cell]
        return maze.with_jump(cell, 1 + (maze[cell] + below(longest - 1, rng)) % longest)

    def energy(self, maze: Maze) -> float:
        return self.objective(maze)
