"""Breadth-first search of a whole maze: every distance, and how many shortest solutions it has."""

from dataclasses import dataclass
from typing import NamedTuple

from gofai.maze.board import Position
from gofai.maze.maze import Maze
from gofai.maze.tilings import Direction

UNSOLVABLE = 1_000_000  # The assignment's energy for a maze with no solution.
LARGE = 15_000  # From about this many cells, the compiled search repays the time to load it.


class Survey(NamedTuple):
    """For each position in reach: its distance, its shortest routes, and the first of them."""

    distance: dict[Position, int]
    routes: dict[Position, int]
    came_from: dict[Position, tuple[Position, Direction]]


@dataclass(frozen=True)
class Solution:
    path: list[Direction] | None  # One shortest solution.
    shortest_paths: int
    distances: list[list[int | None]]  # Row by row; None where the start does not lead.

    @property
    def moves(self) -> int | None:
        return None if self.path is None else len(self.path)

    @property
    def energy(self) -> int:
        return UNSOLVABLE if self.path is None else -len(self.path)


def is_large(maze: Maze) -> bool:
    return maze.board.rows * maze.board.columns >= LARGE


def survey(maze: Maze, origin: Position) -> Survey:
    distance, routes, came_from = found = Survey({origin: 0}, {origin: 1}, {})
    queue = [origin]
    for here in queue:
        for direction, there in maze.moves(here).items():
            if there not in distance:
                distance[there], routes[there] = distance[here] + 1, 0
                came_from[there] = here, direction
                queue.append(there)
            if distance[there] == distance[here] + 1:
                routes[there] += routes[here]
    return found


def solve(maze: Maze, *, origin: Position | None = None) -> Solution:
    """Solve a maze from its start, or from another position, in time linear in its cells.

    >>> solution = solve(Maze.of([[2, 1, 1], [1, 2, 2], [1, 1, 0]]))
    >>> solution.path, solution.shortest_paths
    (['D', 'R', 'R'], 1)
    """
    if origin is None and is_large(maze):
        from gofai.maze.kernels.solving import solve_compiled

        return solve_compiled(maze)
    return solution_of(maze, survey(maze, origin or maze.initial))


def solution_of(maze: Maze, found: Survey) -> Solution:
    table: list[list[int | None]] = [[None] * len(row) for row in maze.grid]
    for ((row, column), _), distance in reversed(found.distance.items()):  # The least comes last.
        table[row][column] = distance
    moves = table[maze.goal[0]][maze.goal[1]]
    ends = [at for at, far in found.distance.items() if at.cell == maze.goal and far == moves]
    path = path_to(ends[0], found) if ends else None
    return Solution(path, sum(found.routes[end] for end in ends), table)


def path_to(position: Position, found: Survey) -> list[Direction]:
    path = []
    while position in found.came_from:
        position, direction = found.came_from[position]
        path.append(direction)
    return path[::-1]


def hint(maze: Maze, position: Position) -> Direction | None:
    """A best jump from here. There is none at the goal, or in a black hole."""
    path = solve(maze, origin=position).path
    return path[0] if path else None
