"""Mazes as JSON, as text, or as the file that a name asks for."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from gofai.drawing.exporting import PICTURE_FORMATS
from gofai.errors import InputError
from gofai.maze import records, text
from gofai.maze.maze import Maze
from gofai.maze.notation import MazeLike, as_maze
from gofai.maze.pictures import picture


def maze_to_json(maze: MazeLike) -> dict[str, Any]:
    """The maze as plain values, ready for JSON."""
    return records.maze_to_json(as_maze(maze))


def maze_to_text(maze: MazeLike) -> str:
    """The maze as text that reads back as the same maze."""
    return text.maze_to_text(as_maze(maze))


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
