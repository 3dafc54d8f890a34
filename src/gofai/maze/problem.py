"""A maze as a problem for `gofai.search`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from math import ceil, inf

from gofai.drawing.markup import Svg, problem_svg
from gofai.maze.board import Board, Position
from gofai.maze.maze import Maze
from gofai.maze.notation import MazeLike, as_maze
from gofai.maze.pictures import maze_svg
from gofai.maze.text import maze_text
from gofai.maze.tilings import Cell, Direction


@dataclass(frozen=True)
class MazeProblem:
    """A maze as a search problem. States are positions, and actions are directions."""

    maze: Maze

    def __init__(self, maze: MazeLike) -> None:
        object.__setattr__(self, "maze", as_maze(maze))

    @property
    def initial(self) -> Position:
        return self.maze.initial

    def is_goal(self, state: Position) -> bool:
        return state.cell == self.maze.goal or state.cell in self.maze.board.exits

    def successors(self, state: Position) -> Iterator[tuple[Direction, Position, int]]:
        for direction, to in self.maze.moves(state).items():
            yield direction, to, 1

    @property
    def heuristics(self) -> Mapping[str, Callable[[Position], float]]:
        return {"lines": self.lines, "strides": self.strides}

    def lines(self, state: Position) -> float:
        """Estimate one jump if the goal is in a straight line from here, and otherwise two."""
        return 0 if self.is_goal(state) else 1 if state.cell in self.in_line else 2

    def strides(self, state: Position) -> float:
        """Estimate the jumps left: the steps to the goal, divided by the maze's longest jump."""
        steps = self.steps_to_goal.get(state.cell)
        return inf if steps is None else ceil(steps / self.longest)

    @cached_property
    def relaxed(self) -> Board:
        """The board with its exits as plain cells, so that every step can be taken backwards."""
        board = self.maze.board
        return replace(board, exits=frozenset()) if board.exits else board

    @cached_property
    def in_line(self) -> set[Cell]:
        """The cells from which some goal lies in a straight line."""
        rays = product(self.maze.goals, self.relaxed.directions)
        return {cell for goal, way in rays for cell in self.relaxed.ray(goal, way)}

    @cached_property
    def longest(self) -> int:
        """The longest jump in the maze, and at least 1."""
        return max(1, *map(max, self.maze.grid))

    @cached_property
    def steps_to_goal(self) -> dict[Cell, int]:
        """The fewest single steps from each cell to a goal, ignoring the numbers."""
        return self.relaxed.steps_from(*self.maze.goals)

    def describe(self, state: Position) -> str:
        barred = f", not {' or '.join(sorted(state.barred))}" if state.barred else ""
        holds = "goal" if self.is_goal(state) else f"jump {self.maze[state.cell]}"
        return f"{state.cell} {holds}{barred}"

    def picture(self, plan: Sequence[Direction] | None = None) -> str:
        return maze_text(self.maze, path=plan)


@problem_svg.register
def plan_svg(problem: MazeProblem, plan: Sequence[Direction] | None, caption: Sequence[str]) -> Svg:
    """Draw the problem's maze, with the plan's path if there is one."""
    return maze_svg(problem.maze, plan or (), caption=caption)
