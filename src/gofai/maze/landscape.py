"""The mazes on a board as a landscape for `gofai.optimize`. The kernels are tested against this."""

from dataclasses import dataclass
from functools import cached_property
from random import Random

from gofai.maze.board import Board
from gofai.maze.maze import Maze
from gofai.maze.objectives import Design, Objective, length_energy
from gofai.maze.tilings import Cell

MOVE_END_CHANCE = 0.05  # The chance that a design's step moves the start; the same for the goal.


def below(count: int, rng: Random) -> int:
    """Draw a whole number from 0 to count - 1, with exactly one call of `random`."""
    return int(rng.random() * count)


@dataclass(frozen=True)
class MazeLandscape:
    """Random mazes, and steps between them. They go from the first cell to the last.

    A `Design` may move the start and the goal. On a board with exits the start is the middle cell,
    and the exits are the only goals.
    """

    board: Board
    objective: Objective = length_energy

    @cached_property
    def longest(self) -> dict[Cell, int]:
        """The longest jump that each cell may hold."""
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
            if roll < MOVE_END_CHANCE:
                return maze.with_start(cell)
            if roll < 2 * MOVE_END_CHANCE and not self.board.exits:
                return maze.with_goal(cell, vacated=1 + below(self.longest[maze.goal], rng))
        longest = self.longest[cell]
        return maze.with_jump(cell, 1 + (maze[cell] + below(longest - 1, rng)) % longest)

    def energy(self, maze: Maze) -> float:
        return self.objective(maze)
