"""Mazes as the file that a name asks for."""

import json
from collections.abc import Sequence
from pathlib import Path

from gofai.drawing import PICTURE_FORMATS
from gofai.errors import InputError
from gofai.maze.maze import Maze
from gofai.maze.pictures import picture
from gofai.maze.records import maze_to_json
from gofai.maze.text import grid_text, is_classic


def file_format(path: Path, count: int = 1) -> str:
    """The format that a name asks for. Call it before long work, to refuse early."""
    ending = path.suffix.lower().removeprefix(".")
    if ending not in ("json", "jsonl", "txt", *PICTURE_FORMATS):
        cause = "the name must end in .json, .jsonl, .txt, .svg, .png or .pdf"
        raise InputError(cause, file=str(path))
    if count > 1 and ending != "jsonl":
        raise InputError("holds one maze: save several as .jsonl", file=str(path))
    return ending


def file_content(mazes: Sequence[Maze], format: str) -> str | bytes:
    if format in PICTURE_FORMATS:
        return picture(mazes[0], format)
    if format == "txt":
        return maze_to_text(mazes[0]) + "\n"
    return "".join(json.dumps(maze_to_json(maze)) + "\n" for maze in mazes)


def maze_to_text(maze: Maze) -> str:
    """Rows of numbers where they say it all, and otherwise JSON."""
    is_plain = is_classic(maze) and min(maze.board.rows, maze.board.columns) > 2
    has_one_zero = sum(row.count(0) for row in maze.grid) == 1
    return grid_text(maze) if is_plain and has_one_zero else json.dumps(maze_to_json(maze))
