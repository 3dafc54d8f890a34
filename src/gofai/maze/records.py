"""A maze of any variant to and from JSON."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from gofai.errors import InputError
from gofai.maze.board import Board, Wall
from gofai.maze.maze import Maze, Solution
from gofai.maze.text import path_text, runs_together
from gofai.maze.tilings import Cell
from gofai.text import check_format, validated

FORMAT, VERSION = "gofai-maze", 1
RULES = ("torus", "queen", "no_u_turn")


@dataclass
class SavedMaze:
    """The keys of a maze in JSON, with their defaults."""

    grid: list[list[int]]
    start: Cell = (0, 0)
    goal: Cell | None = None
    tiling: str = "square"
    torus: bool = False
    queen: bool = False
    no_u_turn: bool = False
    walls: frozenset[Wall] = frozenset()
    blocked: frozenset[Cell] = frozenset()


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
    saved = validated(SavedMaze, record)
    grid = saved.grid
    rules = {name: value for name, value in vars(saved).items() if name in Board.__annotations__}
    board = Board(len(grid), len(grid[0]) if grid else 0, **rules)
    return Maze.of(grid, board=board, start=saved.start, goal=saved.goal or only_zero(grid, board))


def only_zero(grid: list[list[int]], board: Board) -> Cell | None:
    """The cell that holds 0, if just one does: with no other mark, it is the goal."""
    zeros = [(r, c) for r, row in enumerate(grid) if 0 in row for c, k in enumerate(row) if k == 0]
    zeros = [cell for cell in zeros if cell in board]
    return zeros[0] if len(zeros) == 1 else None
