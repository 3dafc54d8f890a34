"""A maze of any variant to and from JSON."""

from collections.abc import Mapping
from typing import Any

from gofai.errors import InputError, excerpt
from gofai.maze.board import Board, Wall
from gofai.maze.maze import Maze
from gofai.maze.solving import Solution
from gofai.maze.text import path_text, runs_together
from gofai.maze.tilings import Cell
from gofai.text import check_format

FORMAT, VERSION = "gofai-maze", 1
RULES = ("torus", "queen", "no_u_turn")


def maze_to_json(maze: Maze) -> dict[str, Any]:
    board = maze.board
    return {
        "format": FORMAT,
        "version": VERSION,
        "grid": [list(row) for row in maze.grid],
        "start": list(maze.start),
        "goal": list(maze.goal),
        "tiling": board.tiling,
        **{rule: getattr(board, rule) for rule in RULES},
        "walls": [[list(cell), list(other)] for cell, other in sorted(board.walls)],
        "blocked": [list(cell) for cell in sorted(board.blocked)],
    }


def solution_to_json(maze: Maze, solution: Solution) -> dict[str, Any]:
    """The maze with its solution. It reads back as the maze."""
    return maze_to_json(maze) | {
        "moves": solution.moves,
        "path": None if solution.path is None else path_text(maze.board, solution.path),
        "distances": solution.distances,
        "shortest_paths": solution.shortest_paths,
    }


def solution_from_json(maze: Maze, record: Mapping[str, Any]) -> Solution:
    """The solution in a record that `solution_to_json` made."""
    text = record["path"]
    path = None if text is None else list(text) if runs_together(maze.board) else text.split()
    return Solution(path, record["shortest_paths"], record["distances"])


def maze_from_json(record: object) -> Maze:
    """The maze of a JSON object, of which only `grid` is required."""
    if not isinstance(record, Mapping) or "grid" not in record:
        raise InputError('a maze in JSON is an object with a "grid"')
    check_format(record, FORMAT, VERSION)
    grid = [read_jumps(row) for row in read_list(record["grid"], "grid")]
    board = Board(
        len(grid),
        len(grid[0]) if grid else 0,
        tiling=str(record.get("tiling", "square")),
        walls=frozenset(map(read_wall, read_list(record.get("walls", []), "walls"))),
        blocked=frozenset(map(read_cell, read_list(record.get("blocked", []), "blocked"))),
        **{rule: read_flag(record.get(rule, False), rule) for rule in RULES},
    )
    start = read_cell(record.get("start", [0, 0]))
    goal = read_cell(record["goal"]) if "goal" in record else only_zero(grid, board)
    return Maze.of(grid, board=board, start=start, goal=goal)


def only_zero(grid: list[list[int]], board: Board) -> Cell | None:
    """The cell that holds 0, if just one does: with no other mark, it is the goal."""
    zeros = [(r, c) for r, row in enumerate(grid) if 0 in row for c, k in enumerate(row) if k == 0]
    zeros = [cell for cell in zeros if cell in board]
    return zeros[0] if len(zeros) == 1 else None


def read_list(value: object, name: str) -> list[Any]:
    if not isinstance(value, list | tuple):
        raise InputError(f"{name} must be a list, not {excerpt(value)}")
    return list(value)


def read_flag(value: object, name: str) -> bool:
    if not isinstance(value, bool):
        raise InputError(f"{name} must be true or false, not {excerpt(value)}")
    return value


def read_jumps(row: object) -> list[int]:
    jumps = read_list(row, "each row of the grid")
    if float in map(type, jumps):
        jumps = [int(k) if isinstance(k, float) and k.is_integer() else k for k in jumps]
    if not set(map(type, jumps)) <= {int}:
        raise InputError(f"a row of the grid must hold whole numbers, not {excerpt(row)}")
    return jumps


def read_cell(value: object) -> Cell:
    match value:
        case [int(row), int(column)]:
            return int(row), int(column)
    raise InputError(f"a cell is [row, column], not {excerpt(value)}")


def read_wall(value: object) -> Wall:
    match value:
        case [cell, other]:
            return read_cell(cell), read_cell(other)
    raise InputError(f"a wall is the two cells that it parts, not {excerpt(value)}")
