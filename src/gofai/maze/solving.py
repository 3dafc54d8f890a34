"""Breadth-first search of a whole maze: every distance, and how many shortest solutions it has."""

from typing import NamedTuple

from gofai.maze.board import Position
from gofai.maze.maze import Maze, Solution
from gofai.maze.tilings import Direction


class Survey(NamedTuple):
    """For each position in reach: its distance, its shortest routes, and the first of them."""

    distance: dict[Position, int]
    routes: dict[Position, int]
    came_from: dict[Position, tuple[Position, Direction]]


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


def solve_plain(maze: Maze, origin: Position | None = None) -> Solution:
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
    path = solve_plain(maze, position).path
    return path[0] if path else None
