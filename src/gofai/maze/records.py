"""Convert a maze of any variant to and from JSON."""

from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from gofai.errors import InputError, excerpt, warn
from gofai.maze.board import Board, Wall
from gofai.maze.maze import Maze, Solution, as_grid, only_zero
from gofai.maze.text import path_text, runs_together
from gofai.maze.tilings import Cell
from gofai.text import check_format, validated

FORMAT, VERSION = "gofai-maze", 2
OUTLINE = ("outside", "exits")  # The keys of version 2. A maze without them is still of version 1.
MISNAMED = {"end": "goal", "finish": "goal", "target": "goal", "goals": "exits"}
RULES = ("torus", "queen", "no_u_turn")


@dataclass
class SavedMaze:
    """The keys of a maze in JSON, with their defaults."""

    grid: list[list[Any]]
    start: Cell = (0, 0)
    goal: Cell | None = None
    tiling: str = "square"
    torus: bool = False
    queen: bool = False
    no_u_turn: bool = False
    walls: frozenset[Wall] = frozenset()
    blocked: frozenset[Cell] = frozenset()
    outside: frozenset[Cell] = frozenset()
    exits: frozenset[Cell] = frozenset()


def maze_record(maze: Maze) -> dict[str, Any]:
    """Return a maze as JSON values, in the oldest version of the format that can hold it."""
    board = maze.board
    outline = {key: [list(cell) for cell in sorted(getattr(board, key))] for key in OUTLINE}
    outline = outline if any(outline.values()) else {}
    return {
        "format": FORMAT,
        "version": VERSION if outline else 1,
        "grid": [list(row) for row in maze.grid],
        "start": list(maze.start),
        "goal": list(maze.goal),
        "tiling": board.tiling,
        **{rule: getattr(board, rule) for rule in RULES},
        "walls": [[list(cell), list(other)] for cell, other in sorted(board.walls)],
        "blocked": [list(cell) for cell in sorted(board.blocked)],
        **outline,
    }


def solution_to_json(maze: Maze, solution: Solution) -> dict[str, Any]:
    """Return the maze with its solution. It reads back as the maze."""
    record = maze_record(maze)
    if maze.board.exits:
        record["exit"] = maze.follow(solution.path)[-1].cell if solution.path else None
    return record | {
        "moves": solution.moves,
        "path": None if solution.path is None else path_text(maze.board, solution.path),
        "distances": solution.distances,
        "shortest_paths": solution.shortest_paths,
    }


def solution_from_json(maze: Maze, record: Mapping[str, Any]) -> Solution:
    """Return the solution in a record that `solution_to_json` made."""
    text = record["path"]
    path = None if text is None else list(text) if runs_together(maze.board) else text.split()
    return Solution(path, record["shortest_paths"], record["distances"])


def maze_from_json(record: object) -> Maze:
    """Make the maze of a JSON object, of which only `grid` is required."""
    if not isinstance(record, Mapping) or "grid" not in record:
        raise InputError('a maze in JSON is an object with a "grid"')
    version = 1 if record.get("version", 1) in (1, "1") else VERSION
    check_format(record, FORMAT, version)
    if version == 1 and any(map(record.get, OUTLINE)):
        raise InputError('"outside" and "exits" need "version": 2, or an older gofai ignores them')
    warn_of_misspelt_keys(record)
    saved = validated(SavedMaze, record)
    grid = as_grid(saved.grid)
    rules = {name: value for name, value in vars(saved).items() if name in Board.__annotations__}
    board = Board(len(grid), len(grid[0]) if grid else 0, **rules)
    return Maze.of(grid, board=board, start=saved.start, goal=saved.goal or only_zero(grid, board))


def warn_of_misspelt_keys(record: Mapping[str, object]) -> None:
    """Warn of each unknown key that looks like a misspelling of a known one."""
    known = [*SavedMaze.__annotations__, "exit"]
    for key in sorted(map(str, record.keys() - known)):
        near = get_close_matches(MISNAMED.get(key, key[:20].lower()), known[:-1], 1, cutoff=0.8)
        if near and near[0] not in record:
            warn(f"the key {excerpt(key)} is passed over: was '{near[0]}' meant?")
