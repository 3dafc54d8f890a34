"""Search a whole maze breadth first, for every distance and the number of shortest solutions."""

from typing import NamedTuple

from gofai.maze.board import Position, as_cell
from gofai.maze.maze import Maze, Solution, check_cell
from gofai.maze.notation import MazeLike, as_maze
from gofai.maze.tilings import Cell, Direction


class Survey(NamedTuple):
    """For each reachable position: its distance, its number of shortest routes, and its parent."""

    distance: dict[Position, int]
    routes: dict[Position, int]
    came_from: dict[Position, tuple[Position, Direction]]


def survey(maze: Maze, origin: Position) -> Survey:
    """Search breadth first from a position, and count the shortest routes to every other."""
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
    """Solve a maze in plain Python. `engines.solve` uses a kernel instead for a large one."""
    return solution_of(maze, survey(maze, origin or maze.initial))


def solution_of(maze: Maze, found: Survey) -> Solution:
    """Build a `Solution` from a breadth-first search: a shortest path, their count, distances."""
    table: list[list[int | None]] = [[None] * len(row) for row in maze.grid]
    for ((row, column), _), distance in reversed(found.distance.items()):  # The least comes last.
        table[row][column] = distance
    goals = maze.goals
    arrivals = [at for at in found.distance if at.cell in goals]
    ends = [at for at in arrivals if found.distance[at] == found.distance[arrivals[0]]]
    path = path_to(ends[0], found) if ends else None
    return Solution(path, sum(found.routes[end] for end in ends), table)


def path_to(position: Position, found: Survey) -> list[Direction]:
    """List the directions of a shortest path from the search's origin to a position."""
    path = []
    while position in found.came_from:
        position, direction = found.came_from[position]
        path.append(direction)
    return path[::-1]


def as_position(maze: Maze, where: Position | Cell) -> Position:
    """Convert a cell or position to a `Position`. Refuse one that is blocked or off the board."""
    position = where if isinstance(where, Position) else Position(as_cell(where))
    check_cell(maze.board, position.cell, "the position")
    return position


def hint(maze: MazeLike, position: Position | Cell) -> Direction | None:
    """Return a best jump from a position, or None at the goal and in a black hole."""
    maze = as_maze(maze)
    path = solve_plain(maze, as_position(maze, position)).path
    return path[0] if path else None
